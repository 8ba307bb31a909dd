package dev.truetap.conformance.docs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One page of the manual. */
record Page(Path file) {
  static final Path ROOT = Path.of(System.getProperty("truetap.checkout"));

  static Page of(String path) {
    return new Page(ROOT.resolve(path));
  }

  static List<Page> all() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md")),
              docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .map(Page::new)
          .toList();
    }
  }

  String text() {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The fenced block that holds the words. */
  String block(String words) {
    return matches("(?ms)^```\\w+\n(.*?)^```$").stream()
        .filter(block -> block.contains(words))
        .findFirst()
        .orElseThrow();
  }

  /** The first group of each match. */
  List<String> matches(String regex) {
    return Pattern.compile(regex).matcher(text()).results().map(match -> match.group(1)).toList();
  }
}
