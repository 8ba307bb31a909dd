package dev.truetap.stub.internal.capture;

import dev.truetap.stub.internal.capture.CapturedElement.Texts;
import dev.truetap.stub.internal.json.Fields;
import java.util.ArrayList;
import java.util.List;

/** Reads WebDriverAgent's page source in JSON. Fields that the stub has no use for are ignored. */
final class JsonPageSource {
  private int count;

  private JsonPageSource() {}

  static Capture read(Fields root) {
    return new Capture(
        new JsonPageSource().element(root, 1), root.text("bundleId", ""), root.path());
  }

  private CapturedElement element(Fields fields, int level) {
    CapturedElement.checkLimits(++count, level, fields.path());
    String type = CapturedElement.typeNamed(fields.text("type"), fields.path() + ".type");
    String name = fields.scalar("name", "");
    String label = fields.scalar("label", "");
    String value = fields.scalar("value", "");
    if (fields.raw("value").isBoolean()) {
      value = fields.flag("value", false) ? "1" : "0";
    }
    // The name is the identifier, or the label where there is no identifier.
    Texts texts =
        new Texts(
            fields.scalar("rawIdentifier", name.equals(label) ? "" : name),
            label,
            value,
            fields.scalar("placeholderValue", ""));
    List<CapturedElement> children = new ArrayList<>();
    for (Fields child : fields.objects("children")) {
      children.add(element(child, level + 1));
    }
    return new CapturedElement(
        type,
        texts.withoutEchoedValue(type),
        CapturedElement.rectOf(fields),
        flag(fields, "isEnabled", true),
        flag(fields, "isSelected", fields.raw("traits").asText().contains("Selected")),
        flag(fields, "isFocused", false),
        fields.has("isVisible") ? flag(fields, "isVisible", true) : null,
        children);
  }

  /** Releases of WebDriverAgent write a flag as "1", as 1 or as true. */
  private static boolean flag(Fields fields, String name, boolean fallback) {
    return switch (fields.scalar(name, Boolean.toString(fallback))) {
      case "1", "true" -> true;
      case "0", "false" -> false;
      default -> throw fields.bad(name, "must be \"1\" or \"0\"");
    };
  }
}
