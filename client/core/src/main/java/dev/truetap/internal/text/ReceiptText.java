package dev.truetap.internal.text;

import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import java.util.Optional;

/** A receipt as people and agents read it. */
public final class ReceiptText {
  private ReceiptText() {}

  /** The receipt in words, with a line for each warning. */
  public static String describe(Receipt receipt) {
    StringBuilder text = new StringBuilder(outcome(receipt));
    button(receipt).ifPresent(label -> text.append(", pressed \"" + Printable.of(label) + "\""));
    receipt.warnings().forEach(warning -> text.append("\nwarning: " + Printable.of(warning)));
    return text.toString();
  }

  /** The button with which an alert was answered. */
  public static Optional<String> button(Receipt receipt) {
    return Optional.ofNullable(
        Failure.guard(() -> Json.tree(Json.encode(receipt.data()))).path("button").textValue());
  }

  private static String outcome(Receipt receipt) {
    if (receipt.replayed()) {
      return "ok (replayed from the ledger; the command was not sent again)";
    }
    return switch (receipt.dispatched()) {
      case YES -> "ok";
      case NO -> "ok (there was nothing to change)";
      case UNKNOWN -> "ok (the postcondition holds; dispatched: unknown)";
    };
  }
}
