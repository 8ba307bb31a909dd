package dev.truetap;

/**
 * What an app may use only with the user's leave. {@code simctl} cannot set the permission for
 * notifications, not even under {@link #ALL}: answer that prompt instead.
 *
 * @since 0.2.0
 */
public enum Permission {
  ALL,
  CALENDAR,
  /** {@code simctl} takes it, though its help does not list it. */
  CAMERA,
  CONTACTS,
  CONTACTS_LIMITED,
  /** Location while the app is in use. */
  LOCATION,
  LOCATION_ALWAYS,
  MEDIA_LIBRARY,
  MICROPHONE,
  MOTION,
  PHOTOS,
  /** Adding to the photo library, without reading it. */
  PHOTOS_ADD,
  REMINDERS,
  SIRI
}
