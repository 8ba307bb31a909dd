package dev.truetap.stub.internal.device;

import dev.truetap.stub.internal.app.AppSpec;
import dev.truetap.stub.internal.app.Permission;
import dev.truetap.stub.internal.app.Platform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The simulator as one of its apps sees it. */
record AppPlatform(Simulator device, AppSpec app) implements Platform {
  @Override
  public String fact(String name) {
    Settings settings = device.settings();
    return switch (name) {
      case "device.appearance" -> settings.appearance();
      case "device.location" -> settings.location();
      case "device.media" -> Long.toString(settings.media());
      case "device.pasteboard" -> settings.pasteboard();
      default -> throw new IllegalArgumentException(name);
    };
  }

  @Override
  public Optional<Boolean> decision(Permission permission) {
    return device.settings().decision(app.bundleId(), permission);
  }

  @Override
  public void decide(Permission permission, boolean granted) {
    device.settings().decide(app.bundleId(), permission, granted);
  }

  @Override
  public Optional<String> keychainItem(String name) {
    return device.settings().keychainItem(app.bundleId(), name);
  }

  @Override
  public void storeInKeychain(String name, String value) {
    device.settings().storeInKeychain(app.bundleId(), name, value);
  }

  @Override
  public boolean hasBiometrics() {
    return device.settings().hasBiometrics();
  }

  @Override
  public void copy(String text) {
    device.settings().setPasteboard(text);
  }

  @Override
  public void log(String message) {
    device.diagnostics().log(app, "Default", message);
  }

  @Override
  public void reportCrash(String reason) {
    device.record("crash", "").put("bundleId", app.bundleId()).put("text", reason);
    device.diagnostics().reportCrash(app, reason);
  }

  @Override
  public List<Icon> icons() {
    if (!device.isHomeScreen(app.bundleId())) {
      return List.of();
    }
    List<Icon> icons = new ArrayList<>();
    try {
      for (String bundleId : device.installed().bundleIds()) {
        icons.add(new Icon(device.installed().spec(bundleId).name(), () -> open(bundleId)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return icons;
  }

  private void open(String bundleId) {
    try {
      device.activate(bundleId);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
