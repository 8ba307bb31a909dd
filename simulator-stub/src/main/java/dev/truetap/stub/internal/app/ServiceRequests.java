package dev.truetap.stub.internal.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppSpec.PermissionUse;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a running app has asked of iOS, and what it does with permissions, faces and pushes. */
public final class ServiceRequests {
  private final RunningApp app;

  /** The permission that iOS is asking the user for, or empty. */
  private String asking = "";

  /** Whether the app waits for a face or a finger. */
  private boolean authenticating;

  ServiceRequests(RunningApp app) {
    this.app = app;
  }

  void restore(JsonNode state) {
    asking = state.path("asking").asText();
    authenticating = state.path("authenticating").asBoolean();
  }

  void saveIn(ObjectNode state) {
    state.put("asking", asking).put("authenticating", authenticating);
  }

  Optional<Dialog> prompt() {
    return Permission.named(asking).map(this::permissionPrompt);
  }

  private Dialog permissionPrompt(Permission permission) {
    PermissionUse use = app.spec().services().permissions().get(permission);
    return new Dialog(
        permission.question(app.spec().name()),
        use == null ? "" : use.message(),
        List.of("Don’t Allow", "Allow"),
        false,
        -1,
        pressed -> {
          asking = "";
          app.platform.decide(permission, pressed == 1);
          ask(permission);
        });
  }

  /** iOS asks the user once, and from then on gives the app that answer. */
  void ask(Permission permission) {
    Optional<Boolean> granted = app.platform.decision(permission);
    PermissionUse use = app.spec().services().permissions().get(permission);
    if (granted.isEmpty()) {
      asking = permission.word();
    } else if (use != null) {
      app.perform(granted.get() ? use.onAllow() : use.onDeny(), Map.of());
    }
  }

  void authenticate() {
    authenticating = true;
    if (!app.platform.hasBiometrics()) {
      presentBiometric(false);
    }
  }

  /** A face or a finger means nothing unless the app is waiting for one. */
  public void presentBiometric(boolean matches) {
    if (authenticating) {
      authenticating = false;
      app.perform(
          matches ? app.spec().services().onMatch() : app.spec().services().onMismatch(), Map.of());
    }
  }

  public void receivePush(String title, String body) {
    app.perform(app.spec().services().onPush(), Map.of("title", title, "body", body));
  }
}
