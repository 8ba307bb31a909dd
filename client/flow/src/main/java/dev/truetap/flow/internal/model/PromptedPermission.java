package dev.truetap.flow.internal.model;

import java.util.Locale;

/** A permission that {@code simctl} cannot set, so that a flow answers when iOS asks for it. */
public enum PromptedPermission {
  CAMERA("camera", "would like to access the camera"),
  FACE_ID("faceid", "to use face id"),
  HOME_KIT("homekit", "would like to access your home data"),
  NOTIFICATIONS("notifications", "would like to send you notifications"),
  SPEECH("speech", "would like to access speech recognition"),
  TRACKING("userTracking", "to track your activity");

  private final String key;
  private final String question;

  PromptedPermission(String key, String question) {
    this.key = key;
    this.question = question;
  }

  /** The key in a flow. */
  public String key() {
    return key;
  }

  /** Whether a prompt with this title, in English, asks for it. */
  public boolean isAskedBy(String title) {
    return title.toLowerCase(Locale.ROOT).replace('\u00a0', ' ').contains(question);
  }
}
