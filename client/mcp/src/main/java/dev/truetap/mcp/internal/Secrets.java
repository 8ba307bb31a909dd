package dev.truetap.mcp.internal;

import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.element.Texts;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The variables that the server's options let an agent use by name, without seeing them. */
final class Secrets {
  /**
   * A text that begins with this much of a secret is taken for it, since outlines cut long text.
   */
  private static final int TELLING_CHARS = 12;

  private final Map<String, Secret> byName;

  Secrets(Map<String, Secret> byName) {
    this.byName = new TreeMap<>(byName);
  }

  Secret get(String name) {
    Secret secret = byName.get(name);
    if (secret == null) {
      // The name is not quoted: it may be the secret itself, given by mistake.
      throw Failure.badInput(
          byName.isEmpty()
              ? "This server allows no secret. Its owner can start it with --secret NAME."
              : "That is no secret of this server. It has "
                  + String.join(", ", byName.keySet())
                  + ".");
    }
    return secret;
  }

  Map<String, Secret> all() {
    return Collections.unmodifiableMap(byName);
  }

  /** The name of a secret that {@link #get} has returned. */
  Optional<String> nameOf(Secret secret) {
    return byName.keySet().stream().filter(name -> secret.equals(byName.get(name))).findFirst();
  }

  /** A plain field shows what was typed into it, and an app can log it. */
  String hideIn(String text) {
    String hidden = text;
    for (Map.Entry<String, Secret> secret : byName.entrySet()) {
      String value = secret.getValue().reveal();
      String quoted = Texts.quote(value);
      for (String form : List.of(quoted.substring(1, quoted.length() - 1), value)) {
        hidden = replace(hidden, form, "[secret " + secret.getKey() + "]");
      }
    }
    return hidden;
  }

  private static String replace(String text, String secret, String marker) {
    String start = secret.substring(0, Math.min(secret.length(), TELLING_CHARS));
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (int at = text.indexOf(start); at >= 0; at = text.indexOf(start, done)) {
      out.append(text, done, at).append(marker);
      done = at + start.length();
      while (done < text.length()
          && done - at < secret.length()
          && text.charAt(done) == secret.charAt(done - at)) {
        done++;
      }
    }
    return out.append(text, done, text.length()).toString();
  }
}
