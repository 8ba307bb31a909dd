package dev.truetap.webdriver.internal.command;

import dev.truetap.Alert;
import dev.truetap.Device;
import dev.truetap.Node;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.element.ElementTypes;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.AlertButtons;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Gesture;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.JsonFields;
import dev.truetap.webdriver.internal.http.WebDriverException;
import dev.truetap.webdriver.internal.source.Page;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads and answers alerts, action sheets and system prompts. */
public final class AlertCommands {
  private AlertCommands() {}

  public static void addTo(CommandRoutes routes) {
    routes.read("GET", "/alert/text", command -> showing(command.device()).message());
    routes.change("POST", "/alert/accept", command -> answer(command, true, null));
    routes.change("POST", "/alert/dismiss", command -> answer(command, false, null));
    routes.change("POST", "/alert/text", AlertCommands::type);
  }

  static Alert showing(Device device) {
    return device.alert(Duration.ZERO).orElseThrow(AlertCommands::noSuchAlert);
  }

  /** Whether an alert shows that a session may answer by itself. A sheet is the suite's own. */
  static boolean shows(Page page) {
    return page.tree().modal().filter(modal -> modal.type().equals("Alert")).isPresent();
  }

  static void answer(DriverCommand command, boolean accept, @Nullable String label) {
    command.perform(answer(showing(command.device()), accept, label));
  }

  /**
   * Presses the button with the label, or else the one that the runner knows, such as OK or Cancel.
   * Where it knows none, the choice goes by position, as WebDriverAgent's does.
   */
  static Operation.Mutation answer(Alert alert, boolean accept, @Nullable String label) {
    List<String> buttons = alert.buttons();
    if (label == null && (buttons.isEmpty() || AlertButtons.chosen(buttons, accept).isPresent())) {
      return new InputOperations.AnswerAlert(accept);
    }
    if (label != null && !buttons.contains(label)) {
      throw Failure.badInput(
          Printable.of("The alert has no button " + label + ", only " + buttons, 500) + ".");
    }
    List<String> others = new ArrayList<>(buttons);
    if (others.size() > 1) {
      AlertButtons.chosen(buttons, !accept).ifPresent(others::remove);
    }
    String wanted = label != null ? label : others.get(accept ? others.size() - 1 : 0);
    return inAlert(
        node -> node.type().equals("Button") && wanted.equals(node.label()),
        "button " + Printable.of(wanted, 80),
        Gesture.tap());
  }

  private static void type(DriverCommand command) {
    JsonFields body = command.body();
    Secret text =
        body.json().path("value").isTextual() && !body.has("text")
            ? ElementRoutes.typed(body.text("value"))
            : ElementRoutes.typed(body);
    showing(command.device());
    command.perform(inAlert(ElementTypes::isField, "field", new Gesture.Text(text, false)));
  }

  private static Operation.Mutation inAlert(Predicate<Node> test, String what, Gesture gesture) {
    Aiming.Chooser chooser =
        tree -> {
          Set<Integer> inside = new HashSet<>();
          tree.modal().ifPresent(alert -> inside.add(alert.index()));
          for (Node node : tree.snapshot().nodes()) {
            if (inside.contains(node.parentIndex())
                && inside.add(node.index())
                && test.test(node)) {
              return node;
            }
          }
          throw Failure.of(Row.ELEMENT_NOT_FOUND, "No alert with a " + what + " shows.");
        };
    return new ElementOperations.TouchChosen(chooser, null, gesture, Duration.ZERO);
  }

  private static WebDriverException noSuchAlert() {
    return new WebDriverException(
        ErrorName.NO_SUCH_ALERT, Failure.of(Row.ELEMENT_NOT_FOUND, "No alert shows."));
  }
}
