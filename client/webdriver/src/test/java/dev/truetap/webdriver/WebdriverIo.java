package dev.truetap.webdriver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs the purchase of fixtures/webdriverio with the WebdriverIO that is installed in a folder. */
public final class WebdriverIo {
  /** The system property that names the folder with WebdriverIO's {@code node_modules}. */
  public static final String FOLDER = "truetap.webdriverio";

  private WebdriverIo() {}

  /**
   * Returns the last line that the script printed: how the click on Pay ended, and the receipt.
   *
   * @param keys whether each request gets an idempotency key
   */
  public static String purchase(URI url, boolean keys) throws IOException, InterruptedException {
    Path script =
        Path.of(System.getProperty("truetap.checkout"), "fixtures/webdriverio/purchase.cjs");
    Path output = Files.createTempFile("webdriverio", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder("node", script.toString(), url.toString(), keys ? "keys" : "plain");
    builder
        .environment()
        .put("NODE_PATH", Path.of(System.getProperty(FOLDER), "node_modules").toString());
    Process node = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      assertThat(node.waitFor(5, TimeUnit.MINUTES)).isTrue();
      List<String> lines = Files.readAllLines(output, StandardCharsets.UTF_8);
      assertThat(node.exitValue()).as(String.join("\n", lines)).isZero();
      return lines.get(lines.size() - 1);
    } finally {
      node.destroyForcibly();
      Files.delete(output);
    }
  }
}
