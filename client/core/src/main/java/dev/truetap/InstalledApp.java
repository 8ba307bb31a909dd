package dev.truetap;

/**
 * An app on a simulator.
 *
 * @param name what the home screen calls it
 * @param version its build, {@code CFBundleVersion}; empty if it states none
 * @param system whether it comes with iOS
 * @since 0.2.0
 */
public record InstalledApp(String bundleId, String name, String version, boolean system) {}
