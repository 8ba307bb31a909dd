package dev.truetap.webdriver.internal.command;

import dev.truetap.Node;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.time.Deadline;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.WebDriverException;
import dev.truetap.webdriver.internal.locator.ElementLocator;
import dev.truetap.webdriver.internal.locator.InvalidLocatorException;
import dev.truetap.webdriver.internal.source.Page;
import dev.truetap.webdriver.internal.source.PageElement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds elements, and looks again until the implicit wait is over. */
public final class FindCommands {
  private static final Duration POLL = Duration.ofMillis(100);

  private FindCommands() {}

  public static void addTo(CommandRoutes routes) {
    routes.read("POST", "/element", command -> find(command, null, true).get(0));
    routes.read("POST", "/elements", command -> find(command, null, false));
    routes.read(
        "POST",
        "/element/:element/element",
        command -> find(command, command.elementId(), true).get(0));
    routes.read(
        "POST", "/element/:element/elements", command -> find(command, command.elementId(), false));
    routes.read("GET", "/element/active", FindCommands::focused);
    routes.read("POST", "/element/active", FindCommands::focused);
  }

  private static List<Map<String, String>> find(
      DriverCommand command, @Nullable String scope, boolean one) throws InterruptedException {
    String strategy = command.body().text("using");
    String text = command.body().text("value");
    ElementLocator locator = locator(strategy, text);
    Deadline wait = Deadline.after(command.session().implicitWait());
    while (true) {
      Optional<Page> page = runningApp(command, scope == null);
      List<PageElement> found =
          page.map(seen -> locator.find(scope == null ? seen.root() : command.element(scope, seen)))
              .orElse(List.of());
      if (page.filter(Page::cutShort).isPresent() && (found.isEmpty() || !one)) {
        throw Failure.of(
            Row.ELEMENT_SNAPSHOT_TRUNCATED,
            "The screen has more elements than the runner lists, so matches may be missing.");
      }
      if (!found.isEmpty() || (wait.expired() && !one)) {
        return command
            .session()
            .elements()
            .references(one ? found.subList(0, 1) : found, command.app());
      }
      if (wait.expired()) {
        String why =
            page.isEmpty()
                ? " The app is not running."
                : page.get().tree().hiddenApp().map(hidden -> " " + hidden.what()).orElse("");
        throw noSuchElement(
            "Nothing matches the " + strategy + " " + Printable.of(text, 300) + "." + why);
      }
      wait.sleep(POLL);
    }
  }

  /** A locator whose every error is an {@code invalid selector}. */
  static ElementLocator locator(String strategy, String text) {
    ElementLocator locator =
        checked(strategy, () -> ElementLocator.parse(strategy, text))
            .orElseThrow(
                () ->
                    ErrorName.INVALID_SELECTOR.refusal(
                        "There is no strategy \""
                            + Printable.of(strategy, 80)
                            + "\". Truetap has "
                            + ElementLocator.STRATEGIES
                            + "."));
    return scope -> checked(strategy, () -> locator.find(scope));
  }

  private static <T> T checked(String strategy, Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidLocatorException e) {
      throw ErrorName.INVALID_SELECTOR.refusal(
          "The " + Printable.of(strategy, 80) + " cannot be used. " + e.getMessage());
    }
  }

  /** The page. Appium would search the home screen once the app has ended, and find nothing. */
  private static Optional<Page> runningApp(DriverCommand command, boolean mayHaveEnded) {
    try {
      return Optional.of(command.page());
    } catch (Failure failure) {
      if (mayHaveEnded && failure.code().equals("APP_NOT_RUNNING")) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private static Object focused(DriverCommand command) {
    Page page = command.page();
    Node field =
        page.tree().focusedField().orElseThrow(() -> noSuchElement("No field has the focus."));
    return command
        .session()
        .elements()
        .references(List.of(page.elements().get(field.index())), command.app())
        .get(0);
  }

  private static WebDriverException noSuchElement(String what) {
    return new WebDriverException(
        ErrorName.NO_SUCH_ELEMENT, Failure.of(Row.ELEMENT_NOT_FOUND, what));
  }
}
