package dev.truetap.script.internal;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What the engine's process and its parent say to each other, over the child's standard streams.
 */
record Message(Kind kind, List<String> parts) {
  /** The longest part, in characters. */
  static final int MAX_PART = 64 << 20;

  enum Kind {
    /** To the child: parse this source. The answer is empty, or a line and a message. */
    CHECK,
    /** To the child: make up a value of this kind and length. */
    RANDOM,
    /** To the child: begin with new globals. */
    OPEN,
    /** To the child: run this source. A second part names its file. */
    EVALUATE,
    /** To the parent, while a script runs: the name of a call to the host, and its arguments. */
    CALL,
    /** To the parent, with no answer: what a script wrote to the console. */
    LOG,
    /** The result of the other side's last message. */
    ANSWER,
    /** To the parent: the script threw this. */
    THROWN,
    /** Never sent: it stands for the end of the child's output. */
    ENDED
  }

  static Message of(Kind kind, String... parts) {
    return new Message(kind, List.of(parts));
  }

  String part(int index) {
    return parts.get(index);
  }

  /** Text goes as UTF-16 code units, since a script's strings need not be valid Unicode. */
  @SuppressWarnings("EnumOrdinal") // Both ends of the pipe are the same build.
  void write(DataOutputStream out) throws IOException {
    out.writeByte(kind.ordinal());
    out.writeByte(parts.size());
    for (String part : parts) {
      ByteBuffer bytes = ByteBuffer.allocate(2 * part.length());
      bytes.asCharBuffer().put(part);
      out.writeInt(part.length());
      out.write(bytes.array());
    }
    out.flush();
  }

  static Message read(DataInputStream in) throws IOException {
    int kind = in.readUnsignedByte();
    if (kind >= Kind.values().length) {
      throw new IOException("This is not a message");
    }
    List<String> parts = new ArrayList<>();
    for (int left = in.readUnsignedByte(); left > 0; left--) {
      int length = in.readInt();
      if (length < 0 || length > MAX_PART) {
        throw new IOException("A part of a message has the length " + length);
      }
      byte[] bytes = new byte[2 * length];
      in.readFully(bytes);
      parts.add(ByteBuffer.wrap(bytes).asCharBuffer().toString());
    }
    return new Message(Kind.values()[kind], parts);
  }
}
