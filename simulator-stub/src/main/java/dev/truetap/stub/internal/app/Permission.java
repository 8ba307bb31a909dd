package dev.truetap.stub.internal.app;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What iOS asks the user about before an app may use it, with the words of its prompt. */
public enum Permission {
  CALENDAR("Access Your Calendar"),
  CAMERA("Access the Camera"),
  CONTACTS("Access Your Contacts"),
  LOCATION("Use Your Location"),
  MEDIA_LIBRARY("Access Apple Music"),
  MICROPHONE("Access the Microphone"),
  MOTION("Access Your Motion & Fitness Activity"),
  NOTIFICATIONS("Send You Notifications"),
  PHOTOS("Access Your Photos"),
  PHOTOS_ADD("Add to Your Photos"),
  REMINDERS("Access Your Reminders"),
  SIRI("Be Used with Siri");

  static final List<String> WORDS = Stream.of(values()).map(Permission::word).toList();

  private final String wish;

  Permission(String wish) {
    this.wish = wish;
  }

  public static Optional<Permission> named(String word) {
    return Stream.of(values()).filter(permission -> permission.word().equals(word)).findFirst();
  }

  /** How simctl and an app file spell it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  String question(String appName) {
    return "“" + appName + "” Would Like to " + wish;
  }
}
