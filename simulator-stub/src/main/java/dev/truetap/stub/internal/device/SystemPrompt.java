package dev.truetap.stub.internal.device;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import java.util.List;

/**
 * A question that iOS asks of its own accord, whichever app is running.
 *
 * @param bundleId the app that the last button opens, or empty if the buttons do nothing
 * @param url the link that the app is then given
 */
record SystemPrompt(
    String title, String message, List<String> buttons, String bundleId, String url) {
  static SystemPrompt beforeLink(String appName, String bundleId, String url) {
    return new SystemPrompt(
        "Open in “" + appName + "”?", "", List.of("Cancel", "Open"), bundleId, url);
  }

  static SystemPrompt read(Fields saved) {
    return new SystemPrompt(
        saved.text("title"),
        saved.text("message"),
        saved.texts("buttons"),
        saved.text("bundleId"),
        saved.text("url"));
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object().put("title", title).put("message", message);
    buttons.forEach(json.putArray("buttons")::add);
    return json.put("bundleId", bundleId).put("url", url);
  }
}
