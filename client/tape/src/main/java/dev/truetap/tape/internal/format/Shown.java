package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Printable;
import java.util.Map;

/** Requests and values as one line for people. Nothing on a tape can forge a line or an escape. */
public final class Shown {
  private static final int LONGEST_VALUE = 160;

  private Shown() {}

  /** For example {@code tap x=120 y=240}. */
  public static String request(Request request) {
    return request(request, false);
  }

  /** Names the app as well, if that is where the request differs from {@code other}. */
  public static String request(Request request, Request other) {
    return request(
        request, !request.json().path("appBundleId").equals(other.json().path("appBundleId")));
  }

  private static String request(Request request, boolean withApp) {
    StringBuilder line = new StringBuilder(Printable.of(request.command()));
    for (Map.Entry<String, JsonNode> field : Stable.request(request.json()).properties()) {
      String name = field.getKey();
      if (!name.equals("command") && (withApp || !name.equals("appBundleId"))) {
        line.append(' ').append(Printable.of(name)).append('=').append(value(field.getValue()));
      }
    }
    return line.toString();
  }

  /** JSON, cut short if it is long. */
  public static String value(JsonNode value) {
    return Printable.of(value.toString(), LONGEST_VALUE);
  }
}
