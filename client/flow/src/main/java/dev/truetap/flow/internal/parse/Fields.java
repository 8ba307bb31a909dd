package dev.truetap.flow.internal.parse;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The keys of a mapping, in any letter case. A key that nobody asks for is an error. */
final class Fields {
  private final Value owner;
  private final Map<String, Yaml.Entry> entries;
  private final Set<String> asked;

  /**
   * Reads the keys of {@code owner}.
   *
   * @param shortKey the key that a lone scalar, or a list of files, stands for in a short form
   */
  Fields(Value owner, @Nullable String shortKey) {
    this.owner = owner;
    this.entries = new LinkedHashMap<>();
    this.asked = new LinkedHashSet<>();
    if (owner.yaml() instanceof Yaml.Mapping mapping) {
      mapping.entries().forEach(this::add);
    } else if (shortKey != null && (owner.isScalar() || shortKey.equals("files"))) {
      add(new Yaml.Entry(new Yaml.Scalar(owner.where(), shortKey, true), owner.yaml()));
    } else if (!owner.yaml().isNothing()) {
      throw new Refusal(owner.where(), owner.name() + " takes keys and values, indented below it");
    }
  }

  /** The keys of {@code same}, read in the scope of {@code owner} and with its problems. */
  Fields(Fields same, Value owner) {
    this.owner = owner;
    this.entries = same.entries;
    this.asked = same.asked;
  }

  private void add(Yaml.Entry entry) {
    if (entries.put(fold(entry.key().text()), entry) != null) {
      owner.child("", entry.key()).warn(givenTwice(entry.key().text()));
    }
  }

  static String givenTwice(String key) {
    return "'" + key + "' is given twice; the last one counts";
  }

  static String fold(String key) {
    return key.toLowerCase(Locale.ROOT);
  }

  Value owner() {
    return owner;
  }

  Optional<Value> get(String key) {
    asked.add(key);
    return Optional.ofNullable(entries.get(fold(key)))
        .map(entry -> owner.child(owner.isScalar() ? owner.name() : key, entry.value()));
  }

  Value require(String key) {
    return get(key).orElseThrow(() -> missing(key));
  }

  /** Gives up on the mapping for lack of {@code what}. */
  Refusal missing(String what) {
    for (Yaml.Entry entry : unasked()) {
      if (Spelling.nearest(entry.key().text(), asked).isPresent()) {
        return new Refusal(entry.key().where(), unknown(entry));
      }
    }
    return new Refusal(owner.where(), owner.name() + " needs " + what);
  }

  boolean flag(String key, boolean otherwise) {
    return get(key).flatMap(Value::flag).orElse(otherwise);
  }

  int integer(String key, int min, int max, int otherwise) {
    return get(key).flatMap(value -> value.integer(min, max)).orElse(otherwise);
  }

  Duration millis(String key, long otherwise) {
    return get(key).flatMap(Value::millis).orElse(Duration.ofMillis(otherwise));
  }

  /** Reports a key of Maestro's that cannot be honoured. */
  void refuse(String key, String why) {
    if (entries.containsKey(fold(key))) {
      require(key).error(key + " is not supported: " + why);
    }
  }

  /** Notes those of these keys that nobody has asked for: Maestro takes them, and does nothing. */
  void ignore(List<String> keys) {
    for (Yaml.Entry entry : unasked()) {
      String key = entry.key().text();
      if (keys.stream().anyMatch(key::equalsIgnoreCase)) {
        entries.remove(fold(key));
        owner.child("", entry.key()).warn(key + " has no effect in " + owner.name());
      }
    }
  }

  /** Notes every key that was not asked for, where Maestro passes over such keys. */
  void ignoreTheRest() {
    for (Yaml.Entry entry : unasked()) {
      String key = entry.key().text();
      entries.remove(fold(key));
      owner
          .child("", entry.key())
          .warn(key + " has no effect in " + owner.name() + Spelling.suggestion(key, asked, ""));
    }
  }

  /** Where Maestro accepts any key, notes those that look like a slip in a known one. */
  void noteSlips(List<String> known, String what) {
    for (Yaml.Entry entry : unasked()) {
      String key = entry.key().text();
      String suggestion = Spelling.suggestion(key, known, "");
      if (!suggestion.isEmpty()) {
        owner.child("", entry.key()).warn(what + " '" + key + "' has no effect" + suggestion);
      }
    }
  }

  List<Yaml.Entry> unasked() {
    Set<String> known = asked.stream().map(Fields::fold).collect(Collectors.toSet());
    return entries.values().stream().filter(e -> !known.contains(fold(e.key().text()))).toList();
  }

  /** Reports every key that was not asked for. */
  void finish() {
    unasked().forEach(entry -> owner.child("", entry.key()).error(unknown(entry)));
  }

  private String unknown(Yaml.Entry entry) {
    String key = entry.key().text();
    return owner.name()
        + " has no key '"
        + key
        + "'"
        + Spelling.suggestion(key, asked, "; it takes " + String.join(", ", asked));
  }
}
