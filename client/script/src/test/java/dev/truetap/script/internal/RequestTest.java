package dev.truetap.script.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.script.ScriptRecord;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTest {
  @RegisterExtension final ScriptLab lab = new ScriptLab();

  @Test
  void aRequestCarriesWhatTheScriptGaveIt() throws IOException {
    lab.write("note.txt", "from a file");
    lab.write(
        "send.js",
        """
        output.put = http.put(API + '/404', {headers: {Authorization: 7}, body: 'é😀'});
        http.request(API + '/form', {
          method: 'PATCH', multipartForm: {a: 1, f: {filePath: 'note.txt', mediaType: 'text/plain'}}});
        output.id = json(http.get(API + '/read').body).id;
        """);
    FlowReport flow =
        lab.passes(
            """
            - runScript: send.js
            - assertTrue: ${!output.put.ok && output.put.status === 404 && output.id === 'user-3'}
            - assertTrue: ${output.put.headers['x-twice'] === 'a,b'}
            """);
    assertThat(lab.backend.calls()).containsExactly("PUT /404", "PATCH /form", "GET /read");
    assertThat(lab.backend.requests.get(0))
        .isEqualTo(new Backend.Request("PUT", "/404", "é😀", "7"));
    assertThat(lab.backend.requests.get(1).body()).contains("filename=\"note.txt\"", "from a file");
    assertThat(Files.readString(flow.folder().log())).doesNotContain("t0ps3cret");
    assertThat(flow.folder().scriptRecord()).doesNotExist();
    assertThat(flow.steps().get(0).dispatched()).isEqualTo(Dispatched.YES);
    assertThat(flow.steps().get(0).millis()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(ints = {307, 308, 401, 408, 421, 503})
  void noReplyMakesAMutationLeaveAgain(int status) {
    lab.passes(
        """
        - assertTrue: ${http.post(API + '/%1$d', {body:'x'}).status === %1$d}
        - assertTrue: ${http.delete(API + '/%1$d').status === %1$d}
        """
            .formatted(status));
    assertThat(lab.backend.calls()).containsExactly("POST /" + status, "DELETE /" + status);
  }

  @Test
  void aRedirectThatTurnsIntoAReadIsFollowed() {
    lab.passes("- assertTrue: ${http.post(API + '/303').status === 200}");
    assertThat(lab.backend.calls()).containsExactly("POST /303", "GET /moved");
  }

  @Test
  void aRequestThatNeverLeftIsNoAndMayBeCaught() throws IOException {
    lab.backend.close();
    lab.write("try.js", "try { http.post(API); } catch (e) { output.caught = true; }");
    FlowReport flow =
        lab.run(
            "- runScript: try.js\n- assertTrue: ${output.caught}\n- evalScript: ${http.post(API)}");
    assertThat(flow.status()).isEqualTo(Status.FAILED);
    assertThat(flow.summary()).contains("flow.yaml:5", "was not sent");
    assertThat(ScriptLab.verdict(flow).dispatched()).isEqualTo(Dispatched.NO);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          http.post(UNSET + '/users');is a variable not set
          http.post(API, {body: {a: 1}});must be a string
          http.post(API, {headers: {Key: 'a\\nt0ps3cret'}});the header 'Key'
          http.post(API, {multipartForm: {f: {filePath: 'absent'}}});no file absent
          http.get(API, {body: 'x'});cannot have a body
          json('t0ps3cret');not valid JSON
          """)
  void badInputIsRefusedBeforeAnythingIsSent(String code, String why) {
    lab.write("bad.js", code);
    assertThat(lab.run("- runScript: bad.js").message())
        .contains("bad.js:1", why)
        .doesNotContain("t0ps3cret");
    assertThat(lab.backend.requests).isEmpty();
  }

  @Test
  void aScriptThatThrowsAfterARequestHasDispatched() throws IOException {
    FlowReport flow = lab.run("- evalScript: ${http.post(API).no.such}");
    assertThat(flow.status()).isEqualTo(Status.FAILED);
    assertThat(ScriptLab.verdict(flow).dispatched()).isEqualTo(Dispatched.YES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/lose", "/cut"})
  void aLostReplyNeedsReviewWhateverSurroundsIt(String path) throws IOException {
    lab.write(
        "again.js",
        """
        for (let i = 0; i < 3; i++) {
          try { http.post(API + '%s'); break; } catch {} finally { http.post(API + '/finally'); }
        }
        """
            .formatted(path));
    FlowReport flow = lab.run("- retry: {optional: true, commands: [{runScript: again.js}]}");
    assertThat(lab.resume(flow).awaitsFinding()).isTrue();
    assertThat(ScriptLab.verdict(flow).dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(lab.backend.calls()).containsExactly("POST " + path);

    ScriptLab.passed(lab.answer(flow, true));
    assertThat(lab.backend.calls()).containsExactly("POST " + path, "POST /finally");
  }

  @Test
  void aLostReadIsOnlyAnError() {
    assertThat(lab.run("- evalScript: ${http.get(API + '/lose')}").status())
        .isEqualTo(Status.FAILED);
  }

  @Test
  void afterNoTheSameRequestIsSentAgain() throws IOException {
    FlowReport flow =
        lab.run("- evalScript: ${http.post(API + '/lose-once', {body:'' + Math.random()}).ok}");
    ScriptLab.passed(lab.answer(flow, false));
    assertThat(lab.backend.requests).hasSize(2).containsOnly(lab.backend.requests.get(0));
  }

  @Test
  void aScriptThatReadsALostReplyWaitsUntilItIsGiven() throws IOException {
    FlowReport flow =
        lab.run(
            """
            - retry: {commands: [{evalScript: "${output.id = json(http.post(API + '/lose').body).id}"}]}
            - assertTrue: ${output.id === 'found'}
            """);
    assertThat(flow.culprit().dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(flow.lacksOnlyReply()).isFalse();
    FlowReport again = lab.answer(flow, true);
    assertThat(again.awaitsFinding()).isTrue();
    assertThat(again.message()).contains("reads its reply", "--reply");
    assertThat(ScriptLab.verdict(flow).dispatched()).isEqualTo(Dispatched.YES);
    assertThat(again.culprit().dispatched()).isEqualTo(Dispatched.YES);
    assertThat(again.message()).doesNotContain("After no");
    assertThat(again.lacksOnlyReply()).isTrue();
    assertThatThrownBy(() -> lab.answer(flow, false)).hasMessageContaining("took effect");

    try (ScriptRecord record = ScriptRecord.of(flow.folder())) {
      record.supply(201, "{\"id\": \"found\"}");
    }
    ScriptLab.passed(lab.answer(flow, true));
    assertThat(lab.backend.calls()).containsExactly("POST /lose");
  }
}
