package dev.truetap;

import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.element.SelectorParser;
import dev.truetap.internal.element.Texts;
import dev.truetap.internal.text.WireNames;
import org.jspecify.annotations.Nullable;

/**
 * Says which element is meant. Text given here stays text: it is never read as selector syntax.
 *
 * <pre>{@code
 * device.find(Selector.label(productName).and(Selector.type("Cell"))).tap();
 * }</pre>
 *
 * <p>Text is compared with its letter case, and without regard to Unicode normal form or no-break
 * spaces. {@link #toString} gives the string syntax.
 *
 * @since 0.1.0
 */
public final class Selector {
  /** The texts of an element. */
  public enum Field {
    /** The accessibility identifier. */
    ID,
    LABEL,
    VALUE,
    /** What a person reads: the label, the value, or the placeholder of an empty field. */
    TEXT,
    PLACEHOLDER,
    /** The XCTest type, such as {@code Button}. */
    TYPE
  }

  /** The states of an element. */
  public enum State {
    ENABLED,
    FOCUSED,
    SELECTED,
    /** A switch that is on. */
    CHECKED,
    /** At least partly on the screen. */
    VISIBLE
  }

  private final String source;

  private Selector(String source) {
    this.source = source;
  }

  /**
   * Reads the string syntax, such as {@code label="Pay" type=Button} or {@code @e3}.
   *
   * @throws TruetapException with {@code no} if the syntax is bad, naming the column
   */
  public static Selector parse(String selector) {
    return new Selector(SelectorParser.parse(selector).source());
  }

  public static Selector id(String identifier) {
    return term(Field.ID, "=", identifier);
  }

  public static Selector label(String label) {
    return term(Field.LABEL, "=", label);
  }

  public static Selector value(String value) {
    return term(Field.VALUE, "=", value);
  }

  /** See {@link Field#TEXT}. */
  public static Selector text(String text) {
    return term(Field.TEXT, "=", text);
  }

  public static Selector placeholder(String placeholder) {
    return term(Field.PLACEHOLDER, "=", placeholder);
  }

  /** By XCTest type, in any letter case. */
  public static Selector type(String type) {
    return term(Field.TYPE, "=", type);
  }

  /** The field has this text somewhere in it. */
  public static Selector contains(Field field, String part) {
    return term(field, "*=", part);
  }

  /** This RE2 expression is found in the field. Anchor it to match the whole. */
  public static Selector matches(Field field, String regex) {
    return term(field, "~=", regex);
  }

  /** Elements that both match. */
  public Selector and(Selector other) {
    return with(Checks.present("The selector", other).source);
  }

  /** Only elements that are in this state, or with {@code false}, that are not. */
  public Selector state(State state, boolean holds) {
    return with(WireNames.camel(Checks.present("The state", state)) + (holds ? "" : "=false"));
  }

  /**
   * One of the matches, counted from 0, or from -1 for the last. They are in tree order, or after a
   * term such as {@link #below}, nearest first.
   */
  public Selector nth(int index) {
    return with("nth=" + index);
  }

  /** Only elements inside one that the other selector matches. */
  public Selector within(Selector container) {
    return relate("within", container);
  }

  /** Only elements wholly below the one that the other selector matches. */
  public Selector below(Selector anchor) {
    return relate("below", anchor);
  }

  /** Only elements wholly above the one that the other selector matches. */
  public Selector above(Selector anchor) {
    return relate("above", anchor);
  }

  /**
   * Only elements wholly left of the one that the other selector matches, and level with it.
   *
   * @since 0.2.0
   */
  public Selector leftOf(Selector anchor) {
    return relate("leftOf", anchor);
  }

  /**
   * Only elements wholly right of the one that the other selector matches, and level with it.
   *
   * @since 0.2.0
   */
  public Selector rightOf(Selector anchor) {
    return relate("rightOf", anchor);
  }

  /**
   * Only elements that hold one which the other selector matches.
   *
   * @since 0.2.0
   */
  public Selector has(Selector inner) {
    return relate("has", inner);
  }

  /**
   * Only elements that have this somewhere in their text, or in that of an element inside them.
   *
   * @since 0.2.0
   */
  public Selector hasText(String part) {
    return with("hasText=" + Texts.quote(Checks.notEmpty("The text", part)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Selector selector && source.equals(selector.source);
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }

  @Override
  public String toString() {
    return source;
  }

  private static Selector term(Field field, String operator, String text) {
    String name = WireNames.camel(Checks.present("The field", field));
    return new Selector(name + operator + Texts.quote(Checks.present("The " + name, text)));
  }

  private Selector relate(String relation, Selector other) {
    return with(relation + "(" + Checks.present("The selector", other).source + ")");
  }

  private Selector with(String term) {
    return new Selector(source + " " + term);
  }
}
