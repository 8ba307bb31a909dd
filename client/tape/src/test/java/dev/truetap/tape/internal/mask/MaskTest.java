package dev.truetap.tape.internal.mask;

import static dev.truetap.tape.internal.Samples.at;
import static dev.truetap.tape.internal.Samples.completedWith;
import static dev.truetap.tape.internal.Samples.json;
import static dev.truetap.tape.internal.Samples.label;
import static dev.truetap.tape.internal.Samples.node;
import static dev.truetap.tape.internal.Samples.ok;
import static dev.truetap.tape.internal.Samples.request;
import static dev.truetap.tape.internal.Samples.screen;
import static dev.truetap.tape.internal.Samples.tap;
import static dev.truetap.tape.internal.Samples.type;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.internal.io.Json;
import dev.truetap.tape.internal.format.TapeOutcome;
import java.net.URLEncoder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskTest {
  private static Mask typed(String... texts) {
    Mask mask = Mask.start(true);
    for (String text : texts) {
      mask = mask.with(type(text));
    }
    return mask;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hunter2          | value | hunter2          | {{typed:1}}
          alice            | label | Welcome, alice!  | Welcome, {{typed:1}}!
          alice            | label | ALICE            | {{typed:1:upper}}
          alice            | label | Alice            | {{typed:1:0-1:upper}}{{typed:1:1-5}}
          p@ss-word!       | value | P@SS-WORD!       | {{typed:1:upper}}
          42424343         | value | 4242 4343        | {{typed:1:0-4}} {{typed:1:4-8}}
          p@ssword         | label | p%40ssword       | {{typed:1:0-1}}{{typed:1:1-2:url}}{{typed:1:2-8}}
          a b/cd           | label | a+b%2fcd         | {{typed:1:0-1}}{{typed:1:1-2:plus}}{{typed:1:2-3}}{{typed:1:3-4:url_lower}}{{typed:1:4-6}}
          \u5bc6\u7801\ud83d\ude00 | label | %E5%AF%86%E7%A0%81%F0%9F%98%80 | {{typed:1:url}}
          caf\u00e9       | label | caf\\u00E9     | {{typed:1:0-3}}{{typed:1:3-4:unicode_upper}}
          hunter2          | value | hunt             | {{typed:1:0-4}}
          hunter;2         | label | is hunter2       | is {{typed:1}}{{typed:2}}
          al;al@shop.test  | value | al@shop.test     | {{typed:2}}
          1;9;7;4          | label | PIN1974          | PIN{{typed:1}}{{typed:2}}{{typed:3}}{{typed:4}}
          a                | label | Pay              | Pay
          a                | value | xa               | x{{typed:1}}
          my-password-1    | label | Forgot password  | Forgot password
          alice            | label | {{typed:1}}      | {{typed}}:1}}
          """)
  void hidesTextHoweverTheAppShowsItAndPutsItBack(
      String texts, String field, String shown, String onTape) {
    Mask mask = typed(texts.split(";"));
    TapeOutcome hidden = mask.hide(node(field, shown));
    assertThat(at(hidden, "/data/nodes/0/" + field)).isEqualTo(onTape);
    assertThat(mask.reveal(hidden)).isEqualTo(node(field, shown));
  }

  @Test
  void hidesTextInsideARetainedReplyWhereItIsEscapedTwice() {
    String text = "O\"Brien \\ \n\u5bc6\u7801";
    TapeOutcome status = completedWith(node("value", text));
    TapeOutcome hidden = typed(text).hide(status);
    assertThat(at(hidden, "/data/lifecycleResponseJson"))
        .contains("{{typed:1}}")
        .doesNotContain("Brien");
    assertThat(
            json(at(typed(text).reveal(hidden), "/data/lifecycleResponseJson"))
                .at("/data/nodes/0/value")
                .asText())
        .isEqualTo(text);
  }

  @Test
  void dropsTheEchoOfAFieldThatHoldsAnythingButTheText() {
    TapeOutcome reply =
        ok(
            "{'verification':'unconfirmed','requested':'hunter2','before':'old secret','after':'hnuter2'}");
    TapeOutcome safe = ok("{'verification':'unconfirmed','requested':'{{typed:1}}'}");
    assertThat(typed("hunter2").hide(reply)).isEqualTo(safe);
    assertThat(typed("hunter2").hide(completedWith(reply))).isEqualTo(completedWith(safe));
  }

  @Test
  void hidesTextInLaterRequestsErrorsAndThePasteboardButLeavesTheProtocolAlone() {
    Mask mask = typed("type").with(request("{'command':'pasteboardWrite','text':'hunter2'}"));
    assertThat(mask.hide(type("type")).key())
        .isEqualTo("{\"command\":\"type\",\"text\":\"{{typed:1}}\"}");
    assertThat(mask.hide(tap("row-hunter2")).key()).contains("row-{{typed:2}}");
    assertThat(at(mask.hide(TapeOutcome.Reply.error(200, "X", "wanted hunter2")), "/error/message"))
        .isEqualTo("wanted {{typed:2}}");
  }

  @Test
  void revealsWhatThisRunTyped() {
    TapeOutcome hidden = typed("recorded").hide(screen("Hello, recorded"));
    assertThat(label(typed("$1 \\ {{typed:1}}").reveal(hidden)))
        .isEqualTo("Hello, $1 \\ {{typed:1}}");
  }

  @Test
  void whenOffItChangesNothing() {
    Mask off = Mask.start(false).with(type("hunter2"));
    assertThat(off.hide(screen("hunter2 {{typed:1}}"))).isEqualTo(screen("hunter2 {{typed:1}}"));
  }

  @Test
  void anyStringComesBackExactlyAndNoLongTextStaysOnTheTape() {
    Random random = new Random(6);
    for (int round = 0; round < 3_000; round++) {
      String first = noise(random) + "Q";
      String second = noise(random);
      String encoded = round % 2 == 0 ? URLEncoder.encode(first, UTF_8) : Json.text(first);
      String shown = noise(random) + first + noise(random) + second + encoded;
      String field = random.nextBoolean() ? "value" : "label";
      Mask mask = typed(first, second);
      TapeOutcome hidden = mask.hide(node(field, shown));
      assertThat(mask.reveal(hidden))
          .as("%s and %s in %s", first, second, shown)
          .isEqualTo(node(field, shown));
      if (first.length() >= 4) {
        assertThat(at(hidden, "/data/nodes/0/" + field)).doesNotContain(first);
      }
    }
  }

  private static String noise(Random random) {
    String[] pieces = {
      "a", "A", "b", "1", " ", "-", "{", "{{typed", ":1", "}}", "\u0130", "\u00df", "\ud83d", "\n"
    };
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(6); i > 0; i--) {
      text.append(pieces[random.nextInt(pieces.length)]);
    }
    return text.toString();
  }
}
