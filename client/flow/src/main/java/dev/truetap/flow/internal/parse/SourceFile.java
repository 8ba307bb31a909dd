package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.model.Where;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/**
 * A YAML file as read from disk.
 *
 * @param weight its size in values once its aliases are written out
 */
record SourceFile(String text, List<Yaml> documents, long weight) {
  static final int MAX_BYTES = 1 << 20;

  /** Reads UTF-8, or what a byte order mark names. Empty documents are left out. */
  static SourceFile read(Path path, String shownAs) {
    return YamlReader.read(readText(path, shownAs), shownAs);
  }

  /** The text of a flow or a script, with its line ends as line feeds. */
  static String readText(Path path, String shownAs) {
    Where whole = new Where(shownAs, 0);
    if (!Files.isRegularFile(path)) {
      throw new Refusal(whole, Files.exists(path) ? "this is not a file" : "there is no such file");
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(path)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException e) {
      throw new Refusal(whole, "the file cannot be read: " + e);
    }
    if (bytes.length > MAX_BYTES) {
      throw new Refusal(whole, "the file is larger than 1 MiB; split it into several");
    }
    return decode(bytes, shownAs);
  }

  private static String decode(byte[] bytes, String shownAs) {
    YamlUnicodeReader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes));
    try (reader) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.toString().replace("\r\n", "\n").replace('\r', '\n');
    } catch (IOException e) {
      // The reader does not say where it failed. A lenient decoding puts U+FFFD there.
      Charset charset = reader.getEncoding();
      long good = new String(bytes, charset).lines().takeWhile(l -> !l.contains("\uFFFD")).count();
      throw new Refusal(
          new Where(shownAs, (int) good + 1),
          "this line is not valid " + charset + "; save the file as UTF-8");
    }
  }

  static int lineOf(String text, int codePoints) {
    return 1 + (int) text.codePoints().limit(codePoints).filter(c -> c == '\n').count();
  }
}
