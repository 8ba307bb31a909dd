package dev.truetap;

/**
 * A place on the earth, in degrees.
 *
 * @param latitude from -90 to 90
 * @param longitude from -180 to 180
 * @since 0.2.0
 */
public record Location(double latitude, double longitude) {
  private static final double EARTH_RADIUS_METERS = 6_371_000;

  /** The length of the shortest way to another place, by which to tell how long a route takes. */
  public double metersTo(Location other) {
    double north = Math.sin(Math.toRadians(other.latitude - latitude) / 2);
    double east = Math.sin(Math.toRadians(other.longitude - longitude) / 2);
    double width = Math.cos(Math.toRadians(latitude)) * Math.cos(Math.toRadians(other.latitude));
    double halfChord = Math.sqrt(north * north + width * east * east);
    return 2 * EARTH_RADIUS_METERS * Math.asin(Math.min(1, halfChord));
  }
}
