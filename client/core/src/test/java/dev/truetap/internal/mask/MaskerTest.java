package dev.truetap.internal.mask;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskerTest {
  private static String masked(String text, String... secrets) {
    Masker masker = new Masker();
    for (int i = 0; i < secrets.length; i++) {
      masker.hide(secrets[i], "<" + (i + 1) + ">");
    }
    return masker.apply(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hunter2          | myHUNTER2x, hunter2        | my<1>x, <1>
          p@ss w0rd!       | ?pw=p%40ss%20w0rd%21&x=1   | ?pw=<1>&x=1
          p@ss w0rd!       | ?pw=p%40ss+w0rd!           | ?pw=<1>
          a+b/c=d          | to%3aa+b%2fc%3Dd           | to%3a<1>
          100%41 sure      | 100%2541%20sure            | <1>
          caf\u00e9s       | {"a":"caf\\u00E9s"}        | {"a":"<1>"}
          a/b"c\\d         | {"a":"a\\/b\\"c\\\\d"}     | {"a":"<1>"}
          4242424242424242 | Card 4242 4242 4242 4242.  | Card <1>.
          4242 4343        | 4242-4343 or 42424343      | <1> or <1>
          4242424242424242 | n=4242%204242+4242%204242  | n=<1>
          alice;alice@x.io | alice@x.io is alice        | <2> is <1>
          abcdef;defghi    | abcdefghi                  | <1><2>
          hunter2          | hunter2hunter2             | <1><1>
          737              | 737, x%20737, 17370        | <1>, x%20<1>, 17370
          ab               | AB                         | <1>
          ab               | ab or not                  | ab or not
          !?!?             | so!?!?                     | so<1>
          hunter2          | 100% of \\u12 and %E2%82   | 100% of \\u12 and %E2%82
          """)
  void hidesASecretHoweverItIsShown(String secrets, String text, String shown) {
    assertThat(masked(text, secrets.split(";"))).isEqualTo(shown);
  }

  @Test
  void nothingIsLeftOfAnySecretThatALibraryEncodes() {
    String[] pieces = {
      "a",
      "Z",
      "7",
      " ",
      "+",
      "%",
      "%41",
      "\\",
      "\\n",
      "\"",
      "/",
      "\n",
      "\u001b",
      "\u00e9",
      "\u5bc6",
      "\ud83d\ude00"
    };
    Random random = new Random(12);
    for (int round = 0; round < 2_000; round++) {
      StringBuilder middle = new StringBuilder();
      random.ints(2 + random.nextInt(8), 0, pieces.length).forEach(i -> middle.append(pieces[i]));
      String secret = "k" + middle + "q";
      String json = Json.text(secret);
      String form = URLEncoder.encode(secret, UTF_8);
      for (String shown :
          List.of(
              secret,
              form,
              form.replace("+", "%20"),
              json.substring(1, json.length() - 1),
              Printable.of(secret))) {
        assertThat(masked("(" + shown + ")", secret)).as(shown).matches("\\((<1>)+\\)");
      }
    }
  }
}
