package dev.truetap.webdriver;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * Shows page sources of WebDriverAgent in the stub, and looks for each named element through the
 * server. {@code -Dtruetap.screens=FOLDER} takes the XML files of another folder.
 */
class CapturedScreensTest {
  private static final List<String> FRAME = List.of("x", "y", "width", "height");

  @TempDir Path folder;

  static List<Path> screens() throws IOException {
    Path own = Path.of(System.getProperty("truetap.checkout"), "fixtures/page-sources");
    try (Stream<Path> files =
        Files.list(Path.of(System.getProperty("truetap.screens", own.toString())))) {
      return files.filter(file -> file.toString().endsWith(".xml")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("screens")
  void namedElementsAreFoundWithTheCapturesLabelAndFrame(Path screen) throws Exception {
    Map<String, List<String>> captured = named(screen);
    int total = captured.values().stream().mapToInt(List::size).sum();
    int found = 0;
    int extra = 0;
    try (StubServer server = new StubServer(folder, screen, 1, options -> options);
        WireClient driver = server.client().session("")) {
      for (Map.Entry<String, List<String>> entry : captured.entrySet()) {
        String name = entry.getKey();
        List<String> elements = driver.findAll("accessibility id", name);
        String quoted = "'" + name.replace("\\", "\\\\").replace("'", "\\'") + "'";
        assertThat(driver.findAll("-ios predicate string", "name == " + quoted))
            .isEqualTo(elements);
        String literal = "concat('', '" + name.replace("'", "', \"'\", '") + "')";
        assertThat(driver.findAll("xpath", "//*[@name=" + literal + "]")).isEqualTo(elements);
        List<String> missing = new ArrayList<>(entry.getValue());
        for (String element : elements) {
          String description = describe(driver, element);
          if (missing.remove(description)) {
            found++;
          } else {
            extra++;
            System.out.println("  extra: " + description);
          }
        }
        missing.forEach(description -> System.out.println("  missed: " + description));
      }
    }
    System.out.printf(
        Locale.ROOT, "%s: %d of %d found, %d extra%n", screen.getFileName(), found, total, extra);
    assertThat(total).isPositive();
    assertThat(100.0 * found / total).isGreaterThanOrEqualTo(95);
  }

  private static String describe(WireClient driver, String element) {
    JsonNode rect = driver.get(element + "/rect").ok();
    return driver.get(element + "/name").ok().asText()
        + " "
        + driver.get(element + "/attribute/label").ok().asText("")
        + " "
        + FRAME.stream().map(side -> rect.path(side).asText()).toList();
  }

  /** For each name in the file, the type, label and frame of every element that has it. */
  private static Map<String, List<String>> named(Path screen) throws Exception {
    NodeList tags =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(screen.toFile())
            .getElementsByTagName("*");
    Map<String, List<String>> named = new LinkedHashMap<>();
    for (int i = 0; i < tags.getLength(); i++) {
      Element tag = (Element) tags.item(i);
      if (!tag.getAttribute("name").isEmpty()) {
        named
            .computeIfAbsent(tag.getAttribute("name"), name -> new ArrayList<>())
            .add(
                tag.getTagName()
                    + " "
                    + tag.getAttribute("label")
                    + " "
                    + FRAME.stream().map(tag::getAttribute).toList());
      }
    }
    return named;
  }
}
