package dev.truetap.conformance.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Device;
import dev.truetap.Expectation;
import dev.truetap.Locator;
import dev.truetap.internal.contract.Contract;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
  @Test
  void theContractPageIsGeneratedFromTheJson() throws IOException {
    StringBuilder page =
        new StringBuilder(
            """
            # The contract

            Every error names one of these rows, and the row sets [its word](dispatch.md). Each row has a
            driver that provokes it through real sockets or processes, and checks the error, the number of
            sends and what the stub's app did. `truetap contract ROW` adds the row's hint.

            This page is generated from
            [dispatch-disclosure.json](../contracts/src/main/resources/dev/truetap/contracts/dispatch-disclosure.json).

            | Row | Dispatched | When |
            |---|---|---|
            """);
    for (Contract.Terms row : Contract.rows()) {
      page.append("| `%s` | %s | %s |\n".formatted(row.id(), row.dispatched(), row.trigger()));
    }
    Page stored = Page.of("docs/contract.md");
    if (System.getProperty("truetap.updateDocs") != null) {
      Files.writeString(stored.file(), page);
    }
    assertThat(stored.text()).as("rewrite it with -Dtruetap.updateDocs").isEqualTo(page.toString());
  }

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Page page : Page.all()) {
      for (String link : page.matches("\\]\\((?!https?:)([^)\\s]+)\\)")) {
        String[] parts = link.split("#", 2);
        Page target = parts[0].isEmpty() ? page : new Page(page.file().resolveSibling(parts[0]));
        if (!Files.exists(target.file())
            || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
          broken.add(page.file().getFileName() + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theLibrarysPageNamesEveryCallOfADevice() {
    assertThat(Page.of("docs/library.md").matches("`(\\w+)[`(]"))
        .containsAll(
            Stream.of(Device.class, Locator.class, Expectation.class)
                .flatMap(type -> Stream.of(type.getMethods()))
                .map(Method::getName)
                .toList());
  }

  private static List<String> anchors(Page page) {
    return page.matches("(?m)^#+ (.*)$").stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @Test
  void theBomNamesEveryPublishedModuleAtTheProjectsVersion() {
    Page parent = Page.of("pom.xml");
    Page bom = Page.of("client/bom/pom.xml");
    String modules = "<artifactId>(truetap-(?!parent|bom)\\w+)<";
    assertThat(bom.matches(modules)).isNotEmpty().isEqualTo(parent.matches(modules));
    assertThat(bom.matches("<version>(.*?)<").get(0))
        .isEqualTo(parent.matches("<version>(.*?)<").get(0));
  }
}
