package dev.truetap.script.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.flow.internal.parse.Loaded;
import dev.truetap.flow.internal.parse.Problem;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest {
  @RegisterExtension final ScriptLab lab = new ScriptLab();

  @Test
  void scriptsHaveMaestrosGlobalsAndScoping() {
    lab.variables.put("WHO", "outer");
    lab.write(
        "helpers.js",
        """
        var local = 1;
        leaked = 2;
        class Greeter { greet() { return `hi ${WHO}`; } }
        output.greet = () => new Greeter().greet();
        output.seen = WHO;
        output.digits = '';
        for (const n of [1, 2, 3]) { const twice = n * 2; output.digits += twice; }
        """);
    lab.passes(
        """
        - runScript: {file: helpers.js, env: {WHO: "${'in' + 'ner'}"}}
        - assertTrue: ${output.seen === 'inner' && output.greet() === 'hi outer'}
        - assertTrue: ${local === undefined && leaked === undefined && output.digits === '246'}
        - assertTrue: ${json('{"a":[1]}').a[0] === 1 && relativePoint(0.131, 0.5) === '14%,50%'}
        - assertTrue: ${maestro.platform.length === 3 && (MISSING || 'x').length === 1}
        - setClipboard: copied
        - assertTrue: ${maestro.copiedText.toUpperCase() === 'COPIED'}
        - evalScript: ${output.n = 0}
        - runFlow:
            env:
              A: ${++output.n}
              B: ${A}${A}
            commands:
              - evalScript: ${output.n = 7}
              - assertTrue: ${A === '1' && B === '11'}
        - assertTrue: ${typeof A === 'undefined' && new Date(0) instanceof Date}
        - runScript: {file: absent.js, when: {platform: Android}}
        - runScript: {file: helpers.js, when: {true: "${output.n < 7}"}}
        - assertTrue: ${output.seen === 'inner'}
        """);
    assertThat(lab.run("- assertTrue: ${output.seen}").status()).isEqualTo(Status.FAILED);
  }

  @Test
  void anyKeyTakesAnExpressionThatRunsOnce() {
    FlowReport flow =
        lab.passes(
            """
            appId: dev.truetap.absent
            env:
              APP: ${['dev', 'truetap', 'shop'].join('.')}
            ---
            - evalScript: ${output.n = 0}
            - launchApp: {appId: "${APP}", stopApp: false}
            - tapOn: {id: "${++output.n && 'email'}", index: "${1 - 1}", timeout: "${5e3 * 4}"}
            - repeat:
                times: ${output.n + 1}
                commands:
                  - inputText: "${output.n++} {x} ${'$' + `${output.n}`} \\\\${a.b}"
            - repeat: {times: "${0 * 1}", commands: [{inputText: never}]}
            - repeat:
                while: {true: "${output.n < 5}"}
                commands: [{evalScript: "${output.n++}"}]
            - retry:
                maxRetries: ${1 + 1}
                commands: [{assertTrue: "${++output.n === 8}"}]
            - inputText: ${output.absent}
            """);
    assertThat(lab.typed()).containsExactly("1 {x} $2 ${a.b}", "2 {x} $3 ${a.b}", "undefined");
    assertThat(flow.steps().get(flow.steps().size() - 1).warnings()).hasSize(1);
    assertThat(lab.resume(flow).status()).isEqualTo(Status.PASSED);
  }

  @Test
  void aValueOfTheWrongKindFailsItsStep() {
    assertThat(lab.run("- tapOn: {id: email, index: \"${'a' + 1}\"}").message())
        .contains("index must be a whole number");
  }

  @Test
  void randomTextIsTypedAndFakerAnswers() {
    lab.passes(
        ScriptLab.FOCUS
            + """
            - inputRandomNumber: {length: 5}
            - inputRandomText
            - inputRandomEmail
            - inputRandomPersonName
            - assertTrue: ${/^\\d{3}$/.test(faker.numerify('###'))}
            - assertTrue: ${faker.number().numberBetween(4, 5) === 4}
            - assertTrue: ${faker.lorem().words(3).length === 3}
            - assertTrue: ${faker.options().option('a', 'a') === 'a'}
            - assertTrue: ${faker.expression('#{Name.first_name}').length > 1}
            - assertTrue: ${faker.internet().password(9, 9).length === 9}
            """);
    assertThat(String.join("|", lab.typed())).matches("\\d{1,5}\\|\\w{8}\\|\\S+@\\S+\\|.+ .+");
  }

  @Test
  void checkNamesTheFileAndLineOfEachSyntaxError() {
    lab.write("bad.js", "\uFEFFconst a = 1;\r\n\r\nlet = = 2;\r\n");
    lab.write("good.js", "\uFEFFoutput.a = 1;\r\n");
    Loaded loaded =
        lab.load(
            """
            - runScript: bad.js
            - runScript: good.js
            - inputText: ${1 +}
            - runScript: absent.js
            - runFlow: ${output.file}
            - inputText: ${MISSING} ${1 + 1}
            """);
    assertThat(loaded.problems())
        .map(Problem::toString)
        .satisfiesExactly(
            problem -> assertThat(problem).contains("flow.yaml:5: ", "not valid JavaScript"),
            problem -> assertThat(problem).contains("flow.yaml:6: there is no script"),
            problem -> assertThat(problem).contains("flow.yaml:7: ", "before the run"),
            problem -> assertThat(problem).contains("flow.yaml:8: MISSING is not set"),
            problem -> assertThat(problem).contains("bad.js:3: SyntaxError"));
  }

  @Test
  void anErrorNamesItsLineAndShowsTheConsoleWithoutSecrets() {
    lab.variables.put("PASSWORD", "hunter22");
    lab.write("lib.js", "output.f = () => {\n  console.log('with', PASSWORD);\n  null.x;\n};");
    assertThat(lab.run("- runScript: lib.js\n- evalScript: ${output.f()}").message())
        .contains("lib.js:3: TypeError", "Console: with ${PASSWORD}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Java.type('java.lang.String')",
        "load('flow.yaml')",
        "require('fs')",
        "faker.getClass()",
        "faker.name().getFaker()",
        "faker.fakeValuesService()",
        "faker.expression('#' + '{getContext}')"
      })
  void theHostIsOutOfReach(String code) {
    lab.write("reach.js", code);
    assertThat(lab.run("- runScript: reach.js").message()).contains("reach.js:1: TypeError");
  }

  @Test
  void aScriptPastALimitFailsItsStepAndTheRunGoesOn() throws IOException {
    lab.write("loop.js", "output.kept = 'no'; try { for (;;); } finally { for (;;); }");
    lab.write(
        "grow.js", "const all = []; for (;;) try { all.push(new Uint8Array(5e7)); } catch {}");
    lab.write("deep.js", "(function down() { down(); })();");
    FlowReport flow =
        lab.run(
            """
            - evalScript: ${output.kept = http.post(API).body}
            - runScript: {file: loop.js, timeout: 300, optional: true}
            - runScript: {file: grow.js, optional: true}
            - runScript: {file: deep.js, optional: true}
            - assertTrue: ${output.kept.includes('user-1')}
            """);
    ScriptLab.passed(flow);
    assertThat(Files.readString(flow.folder().log()))
        .contains("did not end within 300 ms", "more than 512 MiB", "RangeError");
    assertThat(lab.backend.calls()).containsExactly("POST /");
  }
}
