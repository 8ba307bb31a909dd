package dev.truetap.internal.element;

import dev.truetap.Expectation;
import dev.truetap.Node;
import dev.truetap.Selector;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The assertions. Each is a check of one look, which says what it found instead. */
record RetryingExpectation(Elements elements, Query query) implements Expectation {
  private static final int SHOWN_CHARS = 200;

  @Override
  public void toBeVisible() {
    check(look -> one(look, "be visible", RetryingExpectation::outOfView));
  }

  @Override
  public void toBeHidden() {
    check(RetryingExpectation::notHidden);
  }

  @Override
  public void toBeEnabled() {
    check(look -> one(look, "be enabled", seen -> unless(enabled(seen), "is disabled")));
  }

  @Override
  public void toBeDisabled() {
    check(look -> one(look, "be disabled", seen -> unless(!enabled(seen), "is enabled")));
  }

  @Override
  public void toHaveText(String text) {
    text("have the text", text, given -> TextTerm.exact(Selector.Field.TEXT, given));
  }

  @Override
  public void toContainText(String part) {
    text(
        "contain the text",
        part,
        given -> TextTerm.containing(Selector.Field.TEXT, Checks.notEmpty("The text", given)));
  }

  @Override
  public void toHaveValue(String value) {
    text("have the value", value, given -> TextTerm.exact(Selector.Field.VALUE, given));
  }

  @Override
  public void toHaveCount(int count) {
    if (count < 0) {
      throw Failure.badInput("The count must be 0 or more, but is " + count + ".");
    }
    check(look -> miscounted(look, count));
  }

  /** For a postcondition, which several matches may meet. */
  static Optional<SearchResult.Obstacle> noneVisible(SearchResult look) {
    return look.matches().stream().anyMatch(look.layout()::visible)
        ? Optional.empty()
        : Optional.of(() -> ElementErrors.absent(look));
  }

  static Optional<SearchResult.Obstacle> notHidden(SearchResult look) {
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

  private void text(String verb, String text, Function<String, TextTerm> termOf) {
    TextTerm term = termOf.apply(Checks.present("The text", text));
    check(
        look -> {
          // What is expected of a password field is a password.
          boolean secure = look.matches().size() == 1 && ElementTypes.isSecure(look.node());
          String wanted = verb + " " + (secure ? "[secret]" : Texts.quote(text, SHOWN_CHARS));
          return one(
              look, wanted, seen -> unless(shows(seen, term), has(seen.node(), term.field())));
        });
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

  private void check(Function<SearchResult, Optional<SearchResult.Obstacle>> check) {
    elements.calls().read(call -> new SelectorSearch(call, elements, query).until(check));
  }
}
