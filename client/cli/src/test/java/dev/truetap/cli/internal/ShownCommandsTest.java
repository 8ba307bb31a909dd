package dev.truetap.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;

/** Each command line that the manual or a command's help shows is one that the program takes. */
class ShownCommandsTest {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

  @Test
  void inTheManual() throws IOException {
    Path root = Path.of(System.getProperty("truetap.checkout"));
    List<String> lines = new ArrayList<>();
    try (Stream<Path> docs =
        Files.list(root.resolve("docs")).filter(file -> file.toString().endsWith(".md"))) {
      for (Path page : Stream.concat(docs, Stream.of(root.resolve("README.md"))).toList()) {
        Pattern.compile("(?ms)^```(?:sh|console)\n(.*?)^```$")
            .matcher(Files.readString(page).replace("\\\n", " "))
            .results()
            .forEach(block -> lines.addAll(block.group(1).lines().toList()));
      }
    }
    assertAllParse(lines);
  }

  @Test
  void inHelp() {
    List<String> lines = new ArrayList<>();
    for (Verb verb : Verbs.all()) {
      for (String line : verb.type().getAnnotation(Command.class).footer()) {
        lines.addAll(line.formatted().lines().toList());
      }
    }
    assertAllParse(lines);
  }

  @Test
  void everyCommandIsFoundByItsName() {
    for (Verb verb : Verbs.all()) {
      assertThat(new Arguments(List.of(verb.name().split(" "))).find())
          .as("commands that start with one word must share a group")
          .contains(new Arguments.Found(verb, List.of()));
    }
  }

  private static void assertAllParse(List<String> lines) {
    List<String> shown =
        lines.stream()
            .map(line -> line.strip().replaceFirst("^(\\$ )?(\\./)?", ""))
            .filter(line -> line.startsWith("truetap "))
            .toList();
    assertThat(shown)
        .isNotEmpty()
        .allSatisfy(line -> ParsedCommand.of(new Arguments(words(line)).find().orElseThrow()));
  }

  private static List<String> words(String line) {
    return WORD.matcher(line)
        .results()
        .skip(1)
        .takeWhile(word -> !word.group().matches("[#|&<>;].*|2>.*"))
        .map(word -> word.group(3) != null ? word.group() : word.group().replaceAll("^.|.$", ""))
        .toList();
  }
}
