package dev.truetap.cli.internal.element;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Locator;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.Selector;
import dev.truetap.SnapshotOptions;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.cli.CliProcess;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.wire.Requests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The element commands on the stub's shop, and the examples of docs/elements.md. */
class ElementCommandsTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("truetap.checkout"));

  @TempDir static Path home;
  private static CliProcess cli;
  private static StubSimulator stub;
  private int effectsBefore;

  @BeforeAll
  static void start() {
    cli = new CliProcess(home).with("PASSWORD", "correct-horse");
    cli.call("--stub", "uptime").ok();
    stub = cli.stub();
  }

  @AfterAll
  static void stop() {
    cli.close();
  }

  @BeforeEach
  void reset() throws IOException {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
    cli.call("uptime").ok();
    try (Stream<Path> files = Files.walk(home)) {
      files
          .filter(file -> file.getParent().endsWith("refs"))
          .forEach(file -> file.toFile().delete());
    }
    effectsBefore = stub.effects().size();
  }

  private List<String> done() {
    return stub.effects().stream()
        .skip(effectsBefore)
        .map(effect -> effect.kind() + " " + effect.name())
        .toList();
  }

  private static Device open() {
    return Truetap.builder().home(home).target(Target.stub()).keepRunning(true).open();
  }

  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(CHECKOUT.resolve("docs/elements.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  @Test
  void theManualsCommandsPrintWhatItShows() throws IOException {
    Matcher example =
        Pattern.compile("(?m)^\\$ truetap (.*)\n((?:[^$].*\n)*)")
            .matcher(String.join("", blocks("console")));
    while (example.find()) {
      String[] words =
          Pattern.compile("'([^']*)'|\\S+")
              .matcher(example.group(1))
              .results()
              .map(word -> word.group(1) != null ? word.group(1) : word.group())
              .toArray(String[]::new);
      CliProcess.Ran ran = cli.call(words);

      assertThat(ran.exit() == 0 ? ran.out() : ran.err())
          .as(example.group(1))
          .isEqualTo(example.group(2));
    }
    assertThat(done()).containsOnlyOnce("app signed-in", "app add-to-cart", "app charge");
  }

  @Test
  void theManualsJavaRuns() throws IOException {
    String password = "correct-horse";
    String name = "Teapot";
    try (Device device = open()) {
      device.find("id=email").fill("ada@example.com");
      device.find("id=password").fill(Secret.of(password));
      device.find("label=\"Sign in\" type=Button").tap();

      Locator product = device.find(Selector.label(name).within(Selector.id("products")));
      product.scrollIntoView();
      product.tap();
      device.find("id=cart").expect().toHaveText("Cart (1)");

      Locator row = device.find("id=products").find("type=Cell").hasText(name);
      row.scrollIntoView();
      assertThat(row.count()).isOne();

      device.find("id=cart").tap();
      Receipt receipt = device.withPostcondition("id=receipt").find("id=pay").tap();
      assertThat(receipt.dispatched()).isEqualTo(Dispatched.YES);
    }

    String source =
        Files.readString(
            CHECKOUT.resolve(
                "client/cli/src/test/java/" + getClass().getName().replace('.', '/') + ".java"));
    assertThat(blocks("java"))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(source).containsIgnoringWhitespaces(block));
    assertThat(done()).containsOnlyOnce("app add-to-cart", "app charge");
  }

  @Test
  void theTextOfEachScreenIsAtMostAFifthOfTheRunnersJson() {
    try (Device device = open()) {
      for (String next :
          List.of("id=terms", "id=back", "id=guest", "id=cart", "id=empty-cart", "label=OK")) {
        // The runner's own reply, less its envelope.
        int json =
            ExecutorDevice.of(device)
                .run(
                    (Operation.Read<String>)
                        (call, context) ->
                            call.send(
                                    new Requests("dev.truetap.shop").snapshot(SnapshotOptions.ALL))
                                .json())
                .getBytes(UTF_8)
                .length;
        int text = device.outline().text().getBytes(UTF_8).length;

        assertThat(text).as("the screen with %s", next).isBetween(50, json / 5);
        device.find(next).tap();
      }
    }
  }

  @Test
  void aRefFromFindWorksAfterTheListHasShifted() {
    cli.call("tap", "id=guest").ok();
    String ref = cli.call("find", "label=Latte", "--json").data().at("/matches/0/ref").asText();
    cli.call("tap", "id=refresh").ok();

    cli.call("tap", ref).ok();
    cli.call("tap", "id=cart").ok();
    JsonNode error = cli.call("tap", ref, "--json").exits(3).error();

    assertThat(error.get("code").asText()).isEqualTo("STALE_REF");
    assertThat(done()).endsWith("tap product-2", "app add-to-cart", "tap cart");
  }

  @Test
  void anotherProcessFillsARefWithTextUnchangedInTheCLocale() {
    assertThat(cli.call("snapshot").ok().out()).contains("@e2 TextField id=email");
    String text = "O'Brien \"x\" $(id) \\ ; @file -K 😀 مرحبا 你好\nnext";

    cli.with("LANG", "C").with("LC_ALL", "C").feeding(text).run("fill", "@e2", "--stdin").ok();

    assertThat(stub.effects()).last().extracting(StubSimulator.Effect::text).isEqualTo(text);
  }

  @Test
  void aTapAtAPointLoadsNoElementCode() {
    ProcessBuilder builder = cli.process("tap", "195", "495");
    builder.command().add(1, "-verbose:class");

    assertThat(CliProcess.finish(builder, "").ok().out())
        .contains("dev.truetap.internal.device.ExecutorDevice")
        .doesNotContain("dev.truetap.internal.element", "com.google.re2j");
    assertThat(done()).containsExactly("tap help");
  }

  @Test
  void eachCommandDoesItsOneThing() {
    for (String line :
        List.of(
            "double-tap id=help",
            "double-tap 195 495",
            "long-press id=help --hold 1ms",
            "long-press 195 495 --hold 1ms",
            "expect id=sign-in disabled",
            "fill id=email ada",
            "expect id=email value ada",
            "clear id=email",
            "expect value=ada count 0",
            "tap id=guest",
            "wait-for id=promo",
            "expect id=promo contains shipping",
            "expect id=cart enabled",
            "swipe id=products up",
            "expect label=Latte hidden",
            "scroll-into-view label=Latte --direction up",
            "expect label=Latte visible")) {
      cli.call((line + " --json").split(" ")).ok();
    }

    assertThat(done())
        .startsWith(
            "doubleTap help",
            "doubleTap help",
            "longPress help",
            "longPress help",
            "type email",
            "type email",
            "tap guest",
            "drag products",
            "scroll products");
  }

  @Test
  void aPostconditionIsReportedBesideUnknown() {
    stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "error").times(2));

    JsonNode shown = cli.call("tap", "id=guest", "--postcondition", "id=products", "--json").data();
    String hidden =
        cli.call("tap", "335", "72", "--postcondition-hidden", "id=products").ok().out();

    assertThat(shown.get("dispatched").asText()).isEqualTo("unknown");
    assertThat(shown.get("postcondition").asBoolean()).isTrue();
    assertThat(hidden).contains("dispatched: unknown");
    assertThat(done()).containsExactly("tap guest", "tap cart");
  }

  @Test
  void snapshotOptionsNarrowWhatIsShown() {
    JsonNode whole = cli.call("snapshot", "--observe-only", "--json").data();
    JsonNode interactive = cli.call("snapshot", "-i", "--json").data();

    assertThat(whole.get("text").asText()).contains("Welcome");
    assertThat(interactive.get("text").asText()).contains("@e6 Button").doesNotContain("Welcome");
    assertThat(interactive.get("nodes")).hasSize(6);
    assertThat(cli.call("snapshot", "-i", "--diff", "--json").data().has("nodes")).isFalse();
    assertThat(cli.call("snapshot", "--scope", "help").ok().out())
        .isEqualTo("Button \"Help\" id=help\n");
    assertThat(cli.call("snapshot", "--raw", "--depth", "1").ok().out())
        .endsWith("Application \"Shop\"\n  Window \"Welcome\"\n");
    assertThat(cli.call("find", "id=none").ok().out()).isEqualTo("(no match)\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tap Help                                                     | column 1
          tap 120                                                      | two numbers
          tap 120 abc                                                  | y must be a number
          tap label=Help type=Button                                   | one argument
          tap 1 1 --postcondition receipt                              | column 1
          tap id=help --postcondition id=a --postcondition-hidden id=b | only one
          fill id=email                                                | in one way
          swipe id=help sideways                                       | up, down, left, right
          wait-for id=a)                                               | column 5
          expect id=help shiny                                         | visible, hidden
          expect id=help text                                          | is missing
          expect id=help visible yes                                   | nothing after
          expect id=help count many                                    | whole number
          snapshot --diff --raw                                        | needs refs
          snapshot --depth -1                                          | The depth
          """)
  void badInputExitsWith2AndSendsNothing(String line, String why) {
    int before = stub.arrivals().size();

    assertThat(cli.call(line.split(" ")).exits(2).err()).contains(why);
    assertThat(stub.arrivals()).hasSize(before);
  }
}
