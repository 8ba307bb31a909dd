package dev.truetap.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.truetap.internal.contract.Contract;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.trace.TraceFile;
import dev.truetap.internal.trace.TraceLine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A trace as one HTML file, which makes no request and runs no script but its own. */
public final class TracePage {
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src '%s'; script-src '%s'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Truetap trace</title>
      <style>%s</style>
      %s<script id="trace" type="application/json">%s</script>
      <script>%s</script>
      </html>
      """;

  /** What the page's script reads. {@code rows} says what each error's contract row means. */
  private record Data(List<TraceLine> lines, int damaged, Map<String, String> rows) {}

  private TracePage() {}

  /** Writes the page of a trace, and returns what that holds. A bad trace is bad input. */
  public static TraceFile.Contents write(Path trace, Path page) throws IOException {
    TraceFile.Contents contents = TraceFile.read(trace);
    Set<String> used =
        contents.calls().stream()
            .flatMap(call -> Stream.ofNullable(call.error()))
            .map(TraceLine.CallError::row)
            .collect(Collectors.toSet());
    Map<String, String> rows =
        Contract.rows().stream()
            .filter(row -> used.contains(row.id()))
            .collect(Collectors.toMap(Contract.Terms::id, Contract.Terms::trigger));
    // Without a "<", nothing in the data can end its element.
    String data =
        Json.text(new Data(contents.lines(), contents.damaged(), rows)).replace("<", "\\u003c");
    String style = resource("trace.css");
    String script = resource("trace.js");
    Files.createDirectories(PrivateFiles.parent(page));
    Files.writeString(
        page,
        PAGE.formatted(hash(style), hash(script), style, resource("trace.html"), data, script));
    return contents;
  }

  /** Browsers hash a script with Unix line ends, whatever the checkout had. */
  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(TracePage.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hash(String text) {
    return "sha256-"
        + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Digests.sha256(text)));
  }
}
