package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Selector;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The reads of a selector's matches. A check looks until it holds, and says what it found instead.
 */
public record ElementChecks(SelectorSearch search) {
  private static final int SHOWN_CHARS = 200;

  /** What can be expected of the matches. */
  public enum Kind {
    VISIBLE,
    HIDDEN,
    ENABLED,
    DISABLED,
    CHECKED,
    UNCHECKED,
    TEXT,
    PART_OF_TEXT,
    VALUE,
    COUNT
  }

  /** Waits until the element is there, enabled and on the screen. */
  public Node ready() throws InterruptedException {
    return search.until(SearchResult::unready).node();
  }

  /** Waits until the element is there, in whatever state. */
  public Node present() throws InterruptedException {
    return search
        .until(
            look ->
                look.matches().isEmpty()
                    ? Optional.of(() -> ElementErrors.absent(look))
                    : Optional.empty())
        .node();
  }

  /** Whether a match shows now. */
  public boolean visible() throws InterruptedException {
    SearchResult look = search.look();
    boolean shows = noneVisible(look).isEmpty();
    if (!shows && look.incomplete().isPresent()) {
      throw look.incomplete().get().failure();
    }
    return shows;
  }

  /** Every match now. */
  public List<Node> all() throws InterruptedException {
    SearchResult look = search.look();
    Optional<SearchResult.Obstacle> doubt = look.incomplete();
    if (doubt.isPresent()) {
      throw doubt.get().failure();
    }
    return look.matches().stream().map(look.tree()::node).toList();
  }

  /** Waits until any match shows, or until none does. */
  public void await(boolean visible) throws InterruptedException {
    search.until(visible ? ElementChecks::noneVisible : ElementChecks::notHidden);
  }

  /** Waits until the expectation holds. Only some kinds have a text or a count. */
  public void expect(Kind kind, @Nullable String text, @Nullable Integer count)
      throws InterruptedException {
    search.until(
        switch (kind) {
          case VISIBLE -> look -> one(look, "be visible", ElementChecks::outOfView);
          case HIDDEN -> ElementChecks::notHidden;
          case ENABLED ->
              look -> one(look, "be enabled", seen -> unless(enabled(seen), "is disabled"));
          case DISABLED ->
              look -> one(look, "be disabled", seen -> unless(!enabled(seen), "is enabled"));
          case CHECKED -> look -> one(look, "be checked", seen -> notSwitched(seen, true));
          case UNCHECKED -> look -> one(look, "be unchecked", seen -> notSwitched(seen, false));
          case TEXT ->
              text("have the text", text, given -> TextTerm.exact(Selector.Field.TEXT, given));
          case PART_OF_TEXT ->
              text(
                  "contain the text",
                  text,
                  given ->
                      TextTerm.containing(Selector.Field.TEXT, Checks.notEmpty("The text", given)));
          case VALUE ->
              text("have the value", text, given -> TextTerm.exact(Selector.Field.VALUE, given));
          case COUNT -> {
            if (count == null || count < 0) {
              throw Failure.badInput("The count must be 0 or more, but is " + count + ".");
            }
            yield look -> miscounted(look, count);
          }
        });
  }

  private static Optional<SearchResult.Obstacle> noneVisible(SearchResult look) {
    return look.matches().stream().anyMatch(look.layout()::visible)
        ? Optional.empty()
        : Optional.of(() -> ElementErrors.absent(look));
  }

  private static Optional<SearchResult.Obstacle> notHidden(SearchResult look) {
    List<Integer> visible = look.matches().stream().filter(look.layout()::visible).toList();
    if (!visible.isEmpty()) {
      return failed(
          look,
          "be hidden",
          () -> "The screen shows " + ElementErrors.list(look.tree(), visible) + ".");
    }
    return look.incomplete();
  }

  private static Optional<SearchResult.Obstacle> miscounted(SearchResult look, int count) {
    int found = look.matches().size();
    if (look.incomplete().isPresent() && found <= count) {
      return look.incomplete();
    }
    if (found == count) {
      return Optional.empty();
    }
    return failed(
        look,
        "have the count " + count,
        () ->
            found == 0
                ? ElementErrors.nothingMatches(look)
                : "Found " + found + ": " + ElementErrors.list(look.tree(), look.matches()) + ".");
  }

  private static Function<SearchResult, Optional<SearchResult.Obstacle>> text(
      String verb, @Nullable String text, Function<String, TextTerm> termOf) {
    String given = Checks.present("The text", text);
    TextTerm term = termOf.apply(given);
    return look -> {
      // What is expected of a password field is a password.
      boolean secure = look.matches().size() == 1 && ElementTypes.isSecure(look.node());
      String wanted = verb + " " + (secure ? "[secret]" : Texts.quote(given, SHOWN_CHARS));
      return one(look, wanted, seen -> unless(shows(seen, term), has(seen.node(), term.field())));
    };
  }

  /** A box that was picked by other means reads as the text inside it that it is named after. */
  private static boolean shows(SearchResult look, TextTerm term) {
    Node node = look.node();
    String lent = node.inheritedLabel();
    return term.matches(node)
        || (lent != null
            && (look.resolver().ownLabels().get(look.position())
                || look.tree().descendants(look.position()).stream()
                    .anyMatch(i -> lent.equals(look.tree().node(i).label())))
            && term.matches(node, lent));
  }

  private static String has(Node node, Selector.Field field) {
    String value = ElementTypes.value(node);
    String label = Texts.orEmpty(node.label());
    if (!value.isEmpty()) {
      return ElementTypes.isSecure(node)
          ? "is filled, and hides its value"
          : "has the value " + Texts.quote(value, SHOWN_CHARS);
    }
    return field == Selector.Field.TEXT && !label.isEmpty()
        ? "reads " + Texts.quote(label, SHOWN_CHARS)
        : "is empty";
  }

  private static Optional<String> notSwitched(SearchResult look, boolean on) {
    Node node = look.tree().node(TouchTarget.switchOf(look.tree(), look.position()));
    return ElementTypes.isSwitch(node)
        ? unless(ElementTypes.isChecked(node) == on, on ? "is off" : "is on")
        : Optional.of("is no switch");
  }

  private static boolean enabled(SearchResult look) {
    return look.layout().enabled(look.position());
  }

  private static Optional<String> outOfView(SearchResult look) {
    return unless(look.layout().visible(look.position()), "is out of view");
  }

  private static Optional<String> unless(boolean holds, String instead) {
    return holds ? Optional.empty() : Optional.of(instead);
  }

  /** A check of the one match. */
  private static Optional<SearchResult.Obstacle> one(
      SearchResult look, String wanted, Function<SearchResult, Optional<String>> instead) {
    if (look.matches().isEmpty()) {
      return look.incomplete()
          .or(() -> failed(look, wanted, () -> ElementErrors.nothingMatches(look)));
    }
    return instead
        .apply(look)
        .flatMap(
            what ->
                failed(
                    look,
                    wanted,
                    () -> "Found " + Lines.brief(look.node()) + ", which " + what + "."));
  }

  private static Optional<SearchResult.Obstacle> failed(
      SearchResult look, String wanted, Supplier<String> found) {
    return Optional.of(
        () ->
            Failure.of(
                Row.ELEMENT_EXPECTATION_FAILED,
                "Expected `" + look.query() + "` to " + wanted + ". " + found.get()));
  }
}
