package dev.truetap.conformance.tape;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Device;
import dev.truetap.Secret;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Entry;
import dev.truetap.tape.internal.format.Outcome;
import dev.truetap.tape.internal.format.Request;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.format.Wire;
import dev.truetap.tape.internal.serve.LoopbackServer;
import dev.truetap.tape.internal.serve.Miss;
import dev.truetap.tape.internal.serve.OffTape;
import dev.truetap.tape.internal.serve.Recorder;
import dev.truetap.tape.internal.serve.Relay;
import dev.truetap.tape.internal.serve.Replayer;
import dev.truetap.tape.internal.serve.Responder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A tape proxy in this process, and a device that is attached to it. */
record Proxied(LoopbackServer server, Device device) implements AutoCloseable {
  static final String APP = "dev.truetap.shop";

  static Proxied by(Responder responder, Path home) {
    LoopbackServer server = LoopbackServer.start(responder);
    return new Proxied(server, Truetap.builder().target(target(server)).app(APP).home(home).open());
  }

  /** Answers from the tape alone. */
  static Proxied replaying(Tape tape, Path home) {
    Replayer.Listener strict =
        new Replayer.Listener() {
          @Override
          public void answered(Request request, Optional<Entry> entry, boolean refused) {}

          @Override
          public void missed(Miss miss) {
            throw new IllegalStateException(miss.describe());
          }
        };
    return by(
        new Replayer(
            tape.entries(), tape.header().masked(), OffTape.NOWHERE, entry -> false, strict),
        home);
  }

  static Target target(LoopbackServer server) {
    return Target.runner(server.url().toString(), Secret.of(server.token()));
  }

  /** Throws if the proxy failed, or a request missed the tape. */
  @Override
  public void close() {
    device.close();
    server.close();
    if (server.failure().isPresent()) {
      throw server.failure().get();
    }
  }

  /**
   * Records a real client against made-up replies, for tapes too long to wait for.
   *
   * @param data fills in the data of the reply to a command of that name
   */
  static Path record(Path path, Consumer<Device> program, BiConsumer<String, ObjectNode> data) {
    Relay runner =
        new Relay(
            body -> {
              Outcome.Reply reply = Outcome.Reply.empty();
              data.accept(
                  Wire.parse(body).orElseThrow().path("command").asText(),
                  (ObjectNode) reply.data());
              return reply;
            });
    try (TapeWriter writer = TapeWriter.create(path, new Tape.Header(true, APP, false))) {
      try (Proxied proxied = by(new Recorder(runner, writer), path.resolveSibling("home"))) {
        program.accept(proxied.device());
      }
      writer.end(new Ending(0));
    }
    return path;
  }
}
