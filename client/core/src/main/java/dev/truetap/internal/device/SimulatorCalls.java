package dev.truetap.internal.device;

import dev.truetap.Appearance;
import dev.truetap.Biometric;
import dev.truetap.CrashReport;
import dev.truetap.InstalledApp;
import dev.truetap.Location;
import dev.truetap.LogEntry;
import dev.truetap.Permission;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.SimulatorControls;
import dev.truetap.StatusBar;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.DiagnosticOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.PowerOperations;
import dev.truetap.internal.operation.SimulatorOperations;
import dev.truetap.internal.text.WireNames;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The part of {@link ExecutorDevice} that maps the simulator's controls to their operations. */
public interface SimulatorCalls extends SimulatorControls {
  <R> R run(Operation<R> operation);

  /** Checks an argument outside a call, so that this view's key covers its refusal too. */
  <T> T checked(Supplier<T> check);

  @Override
  default Receipt launch(List<String> arguments, Map<String, String> environment) {
    return run(new AppOperations.Launch(arguments, true, secrets(environment)));
  }

  @Override
  default Receipt clearState() {
    return run(new AppOperations.ClearState());
  }

  @Override
  default Receipt clearKeychain() {
    return run(new AppOperations.ResetKeychain());
  }

  @Override
  default Receipt uninstall() {
    return run(new AppOperations.Uninstall());
  }

  @Override
  default List<InstalledApp> apps() {
    return run(new DiagnosticOperations.ListApps());
  }

  @Override
  default Receipt grantPermission(Permission permission) {
    return run(permission("grant", permission));
  }

  @Override
  default Receipt revokePermission(Permission permission) {
    return run(permission("revoke", permission));
  }

  @Override
  default Receipt resetPermission(Permission permission) {
    return run(permission("reset", permission));
  }

  @Override
  default Receipt setLocation(Location location) {
    return run(new SimulatorOperations.SetLocation(location));
  }

  @Override
  default Receipt followRoute(List<Location> waypoints, double metersPerSecond) {
    return run(new SimulatorOperations.FollowRoute(waypoints, metersPerSecond));
  }

  @Override
  default Receipt clearLocation() {
    return run(new SimulatorOperations.ClearLocation());
  }

  @Override
  default Receipt setAppearance(Appearance appearance) {
    return run(new SimulatorOperations.SetAppearance(appearance));
  }

  @Override
  default Appearance appearance() {
    return run(new SimulatorOperations.ReadAppearance());
  }

  @Override
  default Receipt overrideStatusBar(StatusBar overrides) {
    return run(new SimulatorOperations.OverrideStatusBar(overrides));
  }

  @Override
  default Receipt clearStatusBar() {
    return run(new SimulatorOperations.ClearStatusBar());
  }

  @Override
  default Receipt push(String payloadJson) {
    return run(new AppOperations.Push(Secret.of(payloadJson)));
  }

  @Override
  default Receipt addMedia(List<Path> files) {
    return run(new SimulatorOperations.AddMedia(files));
  }

  @Override
  default String readPasteboard() {
    return run(new SimulatorOperations.ReadPasteboard());
  }

  @Override
  default Receipt enrollBiometrics(boolean enrolled) {
    return run(new SimulatorOperations.EnrollBiometrics(enrolled));
  }

  @Override
  default Receipt presentBiometric(Biometric biometric, boolean matches) {
    return run(new SimulatorOperations.PresentBiometric(biometric, matches));
  }

  @Override
  default List<LogEntry> appLog(Instant since) {
    return run(new DiagnosticOperations.ReadAppLog(since));
  }

  @Override
  default List<CrashReport> crashReports(Instant since) {
    return run(new DiagnosticOperations.ReadCrashReports(since));
  }

  @Override
  default Receipt startVideo(Path file) {
    return run(new DiagnosticOperations.StartVideo(file));
  }

  @Override
  default Receipt stopVideo() {
    return run(new DiagnosticOperations.StopVideo());
  }

  @Override
  default Receipt boot() {
    return run(new PowerOperations.Boot());
  }

  @Override
  default Receipt shutDown() {
    return run(new PowerOperations.ShutDown());
  }

  @Override
  default Receipt erase() {
    return run(new PowerOperations.Erase());
  }

  private AppOperations.SetPermission permission(String change, Permission permission) {
    return new AppOperations.SetPermission(
        change, WireNames.dashed(checked(() -> Checks.present("The permission", permission))));
  }

  private Map<String, Secret> secrets(Map<String, String> environment) {
    Map<String, Secret> secrets = new LinkedHashMap<>();
    checked(() -> Checks.present("The environment", environment))
        .forEach((name, value) -> secrets.put(name, Secret.of(value)));
    return secrets;
  }
}
