package dev.truetap.stub.internal.device;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place on the earth, in degrees. */
public record Waypoint(double latitude, double longitude) {
  private static final double METERS_PER_DEGREE = 111_195;
  private static final Pattern PAIR =
      Pattern.compile("(-?\\d{1,3}(?:\\.\\d+)?),(-?\\d{1,3}(?:\\.\\d+)?)");

  /** Reads {@code latitude,longitude}, as simctl takes it. */
  public static Optional<Waypoint> parse(String text) {
    Matcher pair = PAIR.matcher(text);
    if (!pair.matches()) {
      return Optional.empty();
    }
    return Optional.of(
            new Waypoint(Double.parseDouble(pair.group(1)), Double.parseDouble(pair.group(2))))
        .filter(point -> Math.abs(point.latitude) <= 90 && Math.abs(point.longitude) <= 180);
  }

  /** The place this far along a route, or its end. Each leg is taken to be flat. */
  static Waypoint along(List<Waypoint> route, double meters) {
    double left = meters;
    for (int i = 1; i < route.size(); i++) {
      Waypoint from = route.get(i - 1);
      double north = route.get(i).latitude - from.latitude;
      double east = route.get(i).longitude - from.longitude;
      double leg =
          METERS_PER_DEGREE * Math.hypot(north, east * Math.cos(Math.toRadians(from.latitude)));
      if (left < leg) {
        return new Waypoint(from.latitude + north * left / leg, from.longitude + east * left / leg);
      }
      left -= leg;
    }
    return route.get(route.size() - 1);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.4f,%.4f", latitude, longitude);
  }
}
