package dev.truetap;

import java.nio.file.Path;
import java.time.Instant;

/**
 * The report that macOS wrote on a crash of an app.
 *
 * @param cause the exception and the signal, and the app's last message if the report has it
 * @param file the whole report, on the Mac that runs the simulator
 * @since 0.2.0
 */
public record CrashReport(Instant time, String cause, Path file) {}
