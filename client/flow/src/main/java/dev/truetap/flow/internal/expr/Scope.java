package dev.truetap.flow.internal.expr;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The variables that one place in a flow can see. An inner definition hides an outer one. */
public final class Scope {
  static final String COPIED_TEXT = "maestro.copiedText";
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");

  private final WholeFlow flow;
  private final Map<String, Definition> definitions;
  private final @Nullable ComputedTexts computed;

  private record Definition(Text text, int slot) {}

  /** What all the scopes of one flow share. */
  private record WholeFlow(
      Function<String, @Nullable String> given,
      Predicate<String> isGiven,
      Map<String, Integer> lateSlots,
      Map<String, Optional<ScriptEngine.SyntaxError>> checked,
      Map<Path, Script> files) {}

  private Scope(
      WholeFlow flow, Map<String, Definition> definitions, @Nullable ComputedTexts computed) {
    this.flow = flow;
    this.definitions = definitions;
    this.computed = computed;
  }

  /** The outermost scope. {@code given} is asked only for names that the flow really reads. */
  public static Scope of(Function<String, @Nullable String> given) {
    return of(given, name -> false);
  }

  /** The same, and a script counts as reading each word in it of which {@code isGiven} holds. */
  public static Scope of(Function<String, @Nullable String> given, Predicate<String> isGiven) {
    Map<String, Integer> late =
        new HashMap<>(
            Map.of(
                "MAESTRO_DEVICE_UDID",
                Clipboard.DEVICE,
                "MAESTRO_SHARD_ID",
                Clipboard.SHARD_ID,
                "MAESTRO_SHARD_INDEX",
                Clipboard.SHARD_INDEX));
    return new Scope(
        new WholeFlow(given, isGiven, late, new HashMap<>(), new HashMap<>()), Map.of(), null);
  }

  /** Whether <code>${name}</code> can refer to this. */
  public static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  /** This scope and one more variable, which reads copied text from {@code slot}. */
  public Scope with(String name, Text value, int slot) {
    Map<String, Definition> more = new HashMap<>(definitions);
    more.put(name, new Definition(value, slot));
    return new Scope(flow, more, computed);
  }

  /**
   * Declares a variable that a step sets during the run, for all of the flow that is read after it.
   *
   * @return the slot of the clipboard that holds its value
   */
  public int lateVariable(String name) {
    int free = Clipboard.DEVICE - flow.lateSlots().size();
    return flow.lateSlots().computeIfAbsent(name, key -> free);
  }

  /** This scope, with its computed texts going to {@code texts}; null for nowhere. */
  public Scope computing(@Nullable ComputedTexts texts) {
    return new Scope(flow, definitions, texts);
  }

  /** Whether a text that is bound here can be computed during the run. */
  public boolean computes() {
    return computed != null;
  }

  /**
   * Binds a string.
   *
   * @throws ExpressionException if it holds an expression that is not valid
   */
  public Text text(String source) {
    return text(source, 0, false);
  }

  /**
   * Binds the string that stands on a line.
   *
   * @param lenient whether a variable that is not set is empty, and no error
   */
  public Text text(String source, int line, boolean lenient) {
    return gathered(
        line, source, () -> Text.bind(source, Template.parse(source, this), this, lenient));
  }

  /** As {@link #text}, but a variable that is not set counts as false. */
  public Text condition(String source) {
    return text(source, 0, true);
  }

  /** A text that is made up when its step begins. */
  public Text random(ScriptEngine.RandomKind kind, int length) {
    Template template = new Template(List.of(new Expression.Random(kind, length)));
    return gathered(0, "", () -> Text.bind("a random value", template, this, false));
  }

  private Text gathered(int line, String key, Supplier<Text> binder) {
    return computed == null ? binder.get() : computed.bind(line, key, binder);
  }

  /** The script in a file. {@code reader} runs only the first time that the flow names it. */
  public Script script(Path file, Function<Path, Script> reader) {
    return flow.files().computeIfAbsent(file, reader);
  }

  /**
   * The first syntax error of a script. The variables that it names count as read.
   *
   * @throws ExpressionException if the engine cannot tell
   */
  public Optional<ScriptEngine.SyntaxError> check(String source) {
    return flow.checked().computeIfAbsent(source, this::checkAnew);
  }

  /** Asking for an outside variable is what makes it count as read. */
  private @Nullable String markRead(String name) {
    return flow.given().apply(name);
  }

  private Optional<ScriptEngine.SyntaxError> checkAnew(String source) {
    NAME.matcher(source)
        .results()
        .map(MatchResult::group)
        .filter(flow.isGiven())
        .forEach(this::markRead);
    try {
      return ScriptEngine.find().check(source);
    } catch (ScriptException e) {
      throw new ExpressionException("this is JavaScript, and " + e.getMessage());
    }
  }

  /**
   * A variable as a script sees it.
   *
   * @param values of the computed texts, as far as the flow has come
   */
  public @Nullable String variable(String name, Clipboard clipboard, Map<Text, String> values) {
    return isComputed(name)
        ? values.get(requireNonNull(definitions.get(name)).text())
        : lookUp(name, clipboard, Clipboard.LATEST, new IdentityHashMap<>());
  }

  boolean isComputed(String name) {
    Definition definition = definitions.get(name);
    return definition != null && definition.text().isComputed();
  }

  @Nullable String lookUp(
      String name, Clipboard clipboard, int slot, IdentityHashMap<Text, String> known) {
    if (name.equals(COPIED_TEXT)) {
      return clipboard.read(slot);
    }
    Definition definition = definitions.get(name);
    if (definition != null) {
      return definition.text().value(clipboard, definition.slot(), known);
    }
    Integer late = flow.lateSlots().get(name);
    return late == null ? flow.given().apply(name) : clipboard.read(late);
  }
}
