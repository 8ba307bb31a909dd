package dev.truetap.flow.internal.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Step;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlowLoaderTest {
  @TempDir Path folder;

  private List<String> problems(String text) {
    return problems(Flows.file(folder, text));
  }

  private static List<String> problems(Path file) {
    return FlowLoader.load(file, Map.of()).problems().stream()
        .map(problem -> problem.where().line() + ": " + problem.message())
        .toList();
  }

  private static List<Action> actions(Flow flow) {
    return flow.steps()
        .filter(s -> s.body() instanceof Step.Leaf)
        .flatMap(s -> s.actions().stream())
        .toList();
  }

  private static List<String> typed(Flow flow) {
    return actions(flow).stream().map(a -> ((Action.Type) a).text().fixed().orElseThrow()).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yes",
        "No",
        "007",
        "1.10",
        "0x1F",
        "1e3",
        "12:30",
        "null",
        "2024-01-02",
        "+49 30"
      })
  void unquotedScalarsStayAsWritten(String text) {
    assertThat(typed(Flows.flow(folder, "- inputText: " + text))).containsExactly(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsFilesAsWindowsSavesThem(String charset) throws IOException {
    String text =
        "\uFEFF# note\r\n---\r\nappId: a.b\r\n---\r\n- inputText: Grüße 😀 # hi\r\n---\r\n";
    Path file = Files.write(folder.resolve("a.yml"), text.getBytes(Charset.forName(charset)));

    assertThat(typed(Flows.flow(file, Map.of()))).containsExactly("Grüße 😀");
  }

  @Test
  void namesTheLineOfAnotherEncoding() throws IOException {
    byte[] latin = (Flows.HEADER + "- tapOn: Grüße").getBytes(StandardCharsets.ISO_8859_1);

    assertThat(problems(Files.write(folder.resolve("a.yaml"), latin)))
        .containsExactly("3: this line is not valid UTF-8; save the file as UTF-8");
  }

  @Test
  void namesWhatPastingFromAPageLeavesBehind() {
    Map.of(
            "appId:\u00a0a.b\n---\n- back", ":1: U+00A0 looks like a space",
            "- tapOn:\u00a0Pay", ":3: U+00A0",
            "- tapOn:\n\u3000id: pay", ":4: U+3000",
            "```yaml\nappId: a.b\n---\n- back\n```", "Markdown fence")
        .forEach(
            (text, problem) ->
                assertThat(
                        FlowLoader.load(Flows.file(folder, text), Map.of()).problems().toString())
                    .contains(problem));
    assertThat(Flows.flow(folder, "- inputText: 5\u00a0kg").typed()).containsExactly("5\u00a0kg");
  }

  @Test
  void anchorsMergesAndAnyLetterCaseWork() {
    Flow flow =
        Flows.flow(
            folder,
            """
            APPID: a.b
            shared: &pay {id: pay, enabled: yes}
            ---
            - TapOn: {<<: *pay, Index: 1}
            - pressKey: HOME
            """);

    assertThat(flow.app()).isEqualTo("a.b");
    assertThat(flow.steps().skip(1).map(Step::title))
        .containsExactly("tapOn id \"pay\" enabled index 1", "pressKey Home");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          - tapOm: Pay|3: there is no command 'tapOm'; did you mean 'tapOn'?
          - asertVisible: Pay|did you mean 'assertVisible'?
          - inputText hunter2|3: inputText needs a colon
          - tapOn: {txet: Pay}|3: tapOn has no key 'txet'; did you mean 'text'?
          - tapOn: {text: Pay, retryTapIfNoChange: true}|a second tap could act twice
          - runScript: a.js|3: there is no script 'a.js'
          - inputText: ${output.a}|3: this is JavaScript, and no engine
          - inputText: ${PIN}|3: PIN is not set; pass -e PIN=VALUE
          - inputText: #1234|3: inputText has no value; quote text
          - inputText: !secret|3: YAML reads a leading ! as a tag
          - tapOn: *Pay|3: this alias has no anchor
          - tapOn: "a\\d"|put text with backslashes in single quotes
          - tapOn: "Pay\\n- back|3: not valid YAML
          - tapOn:\\n\ttext: Pay|indent with spaces
          - tapOn:\\n  text: Pay|4: 'text' stands beside tapOn; indent it
          - tapOn: {text: a, optional: maybe}|optional must be true or false, not 'maybe'
          - extendedWaitUntil: {visible: a, timeout: 5s}|timeout must be a whole number
          - pressKey: Volume Left|pressKey must be one of Enter
          - tapOn: {traits: round}|a trait must be one of text, long-text, square
          - assertWithAI: all is well|it needs Maestro's AI service
          - addMedia: [gone.png]|must be a file that exists
          - setLocation: {latitude: 91, longitude: 0}|latitude must be a number from -90 to 90
          - travel: {points: ['1,2', '3']}|a latitude and a longitude
          - travel: {points: ['1,2'], speed: 0}|speed must be above 0
          - assertScreenshot: {path: a, thresholdPercentage: most}|must be a number from 0 to 100
          - swipe: {start: '1,2', end: '3,4', direction: UP}|not both
          - launchApp: --help|must be a bundle id
          - runCommand: echo hi|no shell splits the command
          - runFlow: gone.yaml|3: there is no file 'gone.yaml'
          - runFlow: flow.yaml|3: flows include each other
          - back: {onFail: {returnTo: b}}\\n- back: {label: b}|returnTo points backwards only
          - back: {label: a}\\n- back: {label: a}\\n- back: {onFail: {returnTo: a}}|5: several earlier
          - back: {expect: {platform: iOS}}|expect needs visible or notVisible
          """)
  void refusesWithTheLineAndTheCause(String commands, String problem) {
    Path file = Flows.write(folder, "flow.yaml", Flows.HEADER + commands.replace("\\n", "\n"));

    assertThat(problems(file))
        .singleElement()
        .asString()
        .contains(problem)
        .doesNotContain("hunter2");
    assertThat(FlowLoader.load(file, Map.of()).flow()).isEmpty();
  }

  @Test
  void reportsAllProblemsAtOnceInSubFlowsToo() {
    Flows.write(folder, "shared/sub.yml", Flows.HEADER + "- back\n- scrol");
    Path file =
        Flows.file(folder, "- tapOm: a\n- runFlow: shared/sub.yml\n- swipe: {direction: in}");

    assertThat(FlowLoader.load(file, Map.of()).problems())
        .extracting(p -> Path.of(p.where().file()).getFileName() + ":" + p.where().line())
        .containsExactly("flow.yaml:3", "flow.yaml:5", "sub.yml:4");
  }

  @Test
  void variablesReachSubFlowsAndEndWithThem() {
    Flows.write(folder, "sub.yaml", "env: {B: \"${B || 'usual'}\"}\n---\n- inputText: ${A}-${B}");
    Path file =
        Flows.file(
            folder,
            """
            - runFlow: {file: sub.yaml, env: {A: "in ${A}", B: given}}
            - runFlow: sub.yaml
            """);
    Flow flow = Flows.flow(file, Map.of("A", "a", "UNUSED", "u"));

    assertThat(typed(flow)).containsExactly("in a-given", "a-usual");
    assertThat(flow.variables()).isEqualTo(Map.of("A", Optional.of("a"), "B", Optional.empty()));
  }

  @Test
  void warnsOfWhatMaestroAcceptsInSilence() {
    Path file =
        Flows.file(
            folder,
            "jsEngine: x\nonFlowStar: [back]\nenv: {A: b}\n---\n- retry: {maxRetries: 9, commands: [back]}");
    Loaded loaded = FlowLoader.load(file, Map.of("A", "a"));

    assertThat(loaded.flow()).isPresent();
    assertThat(loaded.problems().toString())
        .contains("did you mean 'onFlowStart'", "env hides -e A", "maxRetries counts as 3")
        .doesNotContain("jsEngine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          swipe: {from: {id: a}, start: '1,2', end: '3,4'}|swipe: {start: '1,2', end: '3,4'}|from has no effect
          inputText: {text: a, id: b}|inputText: a|id has no effect in inputText
          inputText: {text: a, optinal: true}|inputText: a|did you mean 'optional'?
          scrollUntilVisible: {element: a, speed: 110}|scrollUntilVisible: {element: a, speed: 96}|counts as 96
          scrollUntilVisible: {element: a, timeout: -200}|scrollUntilVisible: {element: a}|the default counts
          scrollUntilVisible: {element: a, visibilityPercentage: 120}|scrollUntilVisible: {element: a}|counts as 100
          assertVisible: {text: a, retryTapIfNoChange: false}|assertVisible: a|has no effect in assertVisible
          tapOn: {text: a, waitUntilVisible: true}|tapOn: a|is made once
          tapOn: {text: b, text: a}|tapOn: a|the last one counts
          tapOn: {point: '50%,20'}|tapOn: {point: '50%,20%'}|both numbers
          pressKey: volume UP|back|does nothing on iOS
          setAirplaneMode: enabled|back|no airplane mode
          setPermissions: {permissions: {camra: allow}}|back|did you mean 'camera'?
          back\\n---\\n- scroll|back|is never run
          """)
  void readsAnOddCommandAsMaestroDoesAndSaysSo(String odd, String plain, String warning) {
    Loaded loaded =
        FlowLoader.load(
            Flows.write(folder, "odd.yaml", Flows.HEADER + "- " + odd.replace("\\n", "\n")),
            Map.of());

    assertThat(loaded.problems()).singleElement().asString().contains("warning: ", warning);
    assertThat(actions(loaded.flow().orElseThrow()))
        .hasToString(actions(Flows.flow(folder, "- " + plain)).toString());
  }

  @Test
  void readsMaestrosOlderSpellingsAndAnOptionalElement() {
    Flow flow =
        Flows.flow(
            folder,
            """
            - action: scroll
            - hide keyboard
            - scrollUntilVisible: {element: {text: a, optional: true}}
            - extendedWaitUntil: {visible: {id: a, optional: true}}
            """);

    assertThat(
            flow.steps().skip(1).map(step -> step.title().split(" ", 2)[0] + " " + step.tolerant()))
        .containsExactly(
            "scroll false",
            "hideKeyboard false",
            "scrollUntilVisible true",
            "extendedWaitUntil true");
  }

  @Test
  void aLongSeriesOfTapsIsSentInParts() {
    assertThat(actions(Flows.flow(folder, "- tapOn: {text: a, repeat: 45}")))
        .map(action -> action instanceof Action.Tap tap ? tap.count() : 0)
        .containsExactly(20, 0, 20, 0, 5);
  }

  @Test
  void aBlockForAnotherPlatformNeedNotBeSupported() {
    assertThat(
            problems("- runFlow: {when: {platform: Android}, commands: [assertNoDefectsWithAI]}"))
        .isEmpty();
    assertThat(problems("- runFlow: {when: {platform: ios}, commands: [assertNoDefectsWithAI]}"))
        .hasSize(1);
  }

  @Test
  void launchAppIsSplitIntoSingleMutations() {
    List<Action> parts =
        actions(Flows.flow(folder, "- launchApp: {clearState: true, arguments: {ui: true, n: 3}}"));

    assertThat(parts)
        .extracting(action -> action.getClass().getSimpleName())
        .containsExactly("Stop", "KeepApp", "Uninstall", "Reinstall", "Permit", "Launch");
    assertThat(((Action.Launch) parts.get(5)).arguments()).hasToString("[ui, true, -n, 3]");
  }

  @Test
  @Timeout(60)
  void bombsAreRefusedWithoutBeingExpanded() {
    StringBuilder aliases = new StringBuilder("a0: &a0 [x, x]\n");
    StringBuilder variables = new StringBuilder("env:\n  V0: xx\n");
    for (int i = 1; i < 40; i++) {
      aliases.append("a%s: &a%s [*a%s, *a%s]\n".formatted(i, i, i - 1, i - 1));
      variables.append("  V%s: ${V%s}${V%s}\n".formatted(i, i - 1, i - 1));
    }
    for (int i = 0; i < 15; i++) {
      Flows.write(folder, i + ".yaml", ("- runFlow: " + (i + 1) + ".yaml\n").repeat(9));
    }
    Flows.write(folder, "15.yaml", "- back\n".repeat(500));

    assertThat(problems(aliases + "---\n- back").toString()).contains("aliases expand");
    assertThat(problems(variables + "---\n- back").toString()).contains("grows beyond");
    assertThat(problems("- runFlow: 0.yaml").toString()).contains("over 100000 steps");
    assertThat(problems("[".repeat(100_000)).toString()).contains("nested more than 64");
    assertThat(problems("- &a [*a]").toString()).contains("no anchor that ends before it");
    assertThat(problems("#".repeat(1 << 20)).toString()).contains("larger than 1 MiB");
  }

  @Test
  void aFolderMeansItsOwnFlowsUnlessItsConfigListsOthers() {
    for (String name :
        List.of("b.yml", "a.yaml", "notes.txt", "._a.yaml", "cart/c.yaml", "cart/wip.yaml")) {
      Flows.write(folder, name, "- back");
    }
    assertThat(Workspace.of(folder, null).files())
        .containsExactly(folder.resolve("a.yaml"), folder.resolve("b.yml"));

    Flows.write(folder, "config.yaml", "flows: ['cart/*', '!**wip*']\nexcludeTags: [slow]");
    assertThat(Workspace.of(folder, null).files()).containsExactly(folder.resolve("cart/c.yaml"));
    assertThat(Workspace.of(folder, null).excludeTags()).containsExactly("slow");
  }
}
