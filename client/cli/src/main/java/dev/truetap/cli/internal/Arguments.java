package dev.truetap.cli.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What can be told from the words alone, even if they do not parse: an error about them must still
 * come as JSON if that was asked for, and its verdict must still cover the key's earlier uses.
 */
record Arguments(List<String> words) {
  /** A command, and all the other words in their order. */
  record Found(Verb verb, List<String> rest) {}

  /** Where the command's name starts, or -1. */
  int nameIndex() {
    List<String> options = beforeDashes();
    for (int i = 0; i < options.size(); i++) {
      if (GlobalOptions.WITH_VALUE.contains(options.get(i))) {
        i++;
      } else if (!options.get(i).startsWith("-")) {
        return i;
      }
    }
    return -1;
  }

  /** The command with the longest name that fits. */
  Optional<Found> find() {
    int first = nameIndex();
    if (first < 0) {
      return Optional.empty();
    }
    Arguments others = without(first);
    int second = others.nameIndex();
    Found found = null;
    for (Verb verb : Verbs.startingWith(words.get(first))) {
      if (second >= 0 && verb.name().equals(words.get(first) + " " + others.words.get(second))) {
        return Optional.of(new Found(verb, others.without(second).words));
      }
      if (verb.name().equals(words.get(first))) {
        found = new Found(verb, others.words);
      }
    }
    return Optional.ofNullable(found);
  }

  Arguments without(int index) {
    List<String> rest = new ArrayList<>(words);
    rest.remove(index);
    return new Arguments(rest);
  }

  boolean has(String flag) {
    return beforeDashes().contains(flag);
  }

  /** Every value given for {@code --key}. */
  List<String> keys() {
    List<String> options = beforeDashes();
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < options.size(); i++) {
      if (options.get(i).startsWith("--key=")) {
        keys.add(options.get(i).substring("--key=".length()));
      } else if (options.get(i).equals("--key") && i + 1 < options.size()) {
        keys.add(options.get(i + 1));
      }
    }
    return keys;
  }

  /** Refuses words that the JVM could not decode, which would be typed or matched wrongly. */
  void checkDecoded() {
    for (int i = 0; i < words.size(); i++) {
      if (Locales.mangled(words.get(i))) {
        throw Locales.refusal("Argument " + (i + 1));
      }
    }
  }

  private List<String> beforeDashes() {
    int dashes = words.indexOf("--");
    return dashes < 0 ? words : words.subList(0, dashes);
  }
}
