package dev.truetap.flow.internal.report;

import static dev.truetap.flow.internal.Bench.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.flow.internal.Bench;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.report.internal.HtmlReport;
import dev.truetap.report.internal.JunitReport;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

@ExtendWith(Bench.Shared.class)
class ReportsTest {
  private static final String MARKUP = "<script>alert(1)</script> & \" ]]>";

  private static Document parse(byte[] markup) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(markup));
  }

  @Test
  void bothReportsTellEachOutcomeAndKeepTextAsText(Bench bench) throws Exception {
    Flow failing =
        bench.flow(
            "name: '"
                + MARKUP
                + "'\n---\n"
                + OPEN
                + "- tapOn: Email\n- inputText: typed secret\n- assertVisible: {text: \"\\x01\\uFFFF\", timeout: 0, label: '"
                + MARKUP
                + "'}");

    RunReport run =
        bench.run(
            List.of(bench.lane()),
            bench.flow("- takeScreenshot: first look"),
            failing,
            bench.flow("- confirm: Is it blue?"));

    Document xml = parse(JunitReport.of(run));
    Element suite = (Element) xml.getElementsByTagName("testsuite").item(0);
    assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suite::getAttribute))
        .containsExactly("3", "1", "1", "0");
    assertThat(((Element) xml.getElementsByTagName("testcase").item(1)).getAttribute("name"))
        .isEqualTo(MARKUP);
    assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
        .contains("flow.yaml:6: " + MARKUP);
    assertThat(xml.getElementsByTagName("error").item(0).getTextContent()).contains("Is it blue?");

    Document html = parse(HtmlReport.of(run));
    assertThat(html.getElementsByTagName("script").getLength()).isZero();
    assertThat(((Element) html.getElementsByTagName("img").item(0)).getAttribute("src"))
        .startsWith("data:image/png;base64,iVBOR");
    assertThat(html.getElementsByTagName("figcaption").item(0).getTextContent())
        .matches("first.look.png");
    assertThat(html.getElementsByTagName("a").getLength()).isEqualTo(3);
    String link = ((Element) html.getElementsByTagName("a").item(1)).getAttribute("href");
    assertThat(Path.of(run.folder().toUri().resolve(link)))
        .content()
        .contains("flow.yaml:6", "\"kind\":\"failure\"", "\"name\":\"touchChosen\"")
        .doesNotContain(MARKUP, "typed secret");
    assertThat(html.getDocumentElement().getTextContent())
        .contains(
            "1 passed, 1 failed, 1 needs review", MARKUP, "Button \"Help\"", " direct replied in ")
        .doesNotContain("typed secret");
  }
}
