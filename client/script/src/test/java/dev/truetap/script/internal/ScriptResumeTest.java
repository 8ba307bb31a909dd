package dev.truetap.script.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.internal.io.Json;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScriptResumeTest {
  private static final String CREATE =
      """
      const start = Date.now();
      while (Date.now() < start + 200);
      const name = [faker.name().firstName(), Math.random(), +new Date(), maestro.copiedText].join();
      const id = json(http.post(API + '/users', {body: name}).body).id;
      output.user = () => name + id;
      """;

  @RegisterExtension final ScriptLab lab = new ScriptLab();

  private FlowReport halted() {
    lab.write("create.js", CREATE);
    FlowReport flow =
        lab.run(
            """
            - setClipboard: first
            - runScript: create.js
            - setClipboard: second
            - confirm: Go on?
            - evalScript: ${http.post(API + '/echo', {body:output.user()})}
            """);
    assertThat(flow.awaitsFinding()).as(flow.summary()).isTrue();
    return flow;
  }

  @Test
  void aResumeRebuildsOutputAndSendsNothingAgain() throws IOException {
    FlowReport flow = halted();
    Path record = flow.folder().scriptRecord();
    assertThat(Files.getPosixFilePermissions(record))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(Files.readString(record)).doesNotContain(lab.backend.url());

    ScriptLab.passed(lab.answer(flow, true));
    assertThat(lab.backend.calls()).containsExactly("POST /users", "POST /echo");
    assertThat(lab.backend.requests.get(1).body())
        .isEqualTo(lab.backend.requests.get(0).body() + "user-1")
        .contains("first");
  }

  /** Also holds the generator behind Math.random to the numbers that it gave then. */
  @Test
  void aStoredRunOfFormatTwoTypesTheNameThatItSent() throws IOException {
    Path sample =
        Path.of(System.getProperty("truetap.checkout"), "fixtures/formats/run-v2-scripts");
    try (Stream<Path> files = Files.walk(sample)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = lab.folder.resolve(sample.relativize(file).toString());
        Files.createDirectories(copy.getParent());
        Files.writeString(
            copy,
            Files.readString(file)
                .replace("\"/example/signup.yaml\"", Json.text(lab.folder + "/signup.yaml"))
                .replace("11EE6206-30D6-4CAC-BB8A-99EA64444ACE", lab.device()));
      }
    }
    ScriptLab.passed(lab.answer(lab.resume(lab.folder), true));
    assertThat(lab.typed()).containsExactly("Pura-770652-1798229940804/7/2");
  }

  @Test
  void aScriptThatWasCutShortGoesOnAfterItsRequest() throws IOException {
    FlowReport flow = halted();
    keepThrough(flow.folder().log(), "\"request\"");
    keepThrough(flow.folder().scriptRecord(), "\"REPLY\"");

    FlowReport resumed = lab.resume(flow);
    assertThat(resumed.message()).contains("Go on?");
    assertThat(resumed.steps().get(1).dispatched()).isEqualTo(Dispatched.YES);
    ScriptLab.passed(lab.answer(flow, true));
    assertThat(lab.backend.calls()).containsExactly("POST /users", "POST /echo");
    assertThat(lab.backend.requests.get(1).body()).startsWith(lab.backend.requests.get(0).body());
  }

  /** Leaves the file as a crash would, just after the first line that holds this word. */
  private static void keepThrough(Path file, String word) throws IOException {
    String text = Files.readString(file);
    Files.writeString(file, text.substring(0, text.indexOf('\n', text.indexOf(word)) + 1));
  }

  @Test
  void anEditedScriptOrAChangedVariableNeedsReview() throws IOException {
    FlowReport flow = halted();
    lab.write("create.js", CREATE + "// edited");
    assertThat(lab.answer(flow, true).message()).contains("was edited");
    lab.write("create.js", CREATE);
    lab.variables.put("API", lab.backend.url() + "/other");
    assertThat(lab.resume(flow).message()).contains("API changed");
    assertThat(lab.backend.requests).hasSize(1);
  }

  @Test
  void aRecordOrLogThatLacksARequestNeverLeadsToASecond() throws IOException {
    FlowReport flow =
        lab.run("- evalScript: ${http.post(API + '/lose', {body:'' + Math.random()})}");
    for (Path file : List.of(flow.folder().scriptRecord(), flow.folder().log())) {
      List<String> whole = Files.readAllLines(file);
      for (int kept = 0; kept < whole.size(); kept++) {
        Files.write(file, whole.subList(0, kept));
        assertThat(lab.resume(flow).status())
            .as("%s, %d lines", file, kept)
            .isEqualTo(Status.NEEDS_REVIEW);
      }
      Files.delete(file);
      assertThat(lab.resume(flow).status()).isEqualTo(Status.NEEDS_REVIEW);
      Files.write(file, whole);
    }
    assertThat(lab.backend.requests).hasSize(1);
  }

  @Test
  void aScriptThatRunsDifferentlyIsNoticed() throws IOException {
    FlowReport flow = halted();
    Path record = flow.folder().scriptRecord();
    Files.writeString(record, Files.readString(record).replace("\"first\"", "\"other\""));
    FlowReport resumed = lab.answer(flow, true);
    assertThat(resumed.status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(resumed.message()).contains("makes another call");
    assertThat(lab.backend.requests).hasSize(1);
  }
}
