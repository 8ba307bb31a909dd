package dev.truetap.stub.internal.tool;

import dev.truetap.stub.internal.app.AppReader;
import dev.truetap.stub.internal.device.DeviceFolder;
import dev.truetap.stub.internal.device.InstalledApps;
import dev.truetap.stub.internal.device.SharedFile;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.device.StubFolder;
import dev.truetap.stub.internal.device.StubFolder.Device;
import dev.truetap.stub.internal.device.StubFolder.Limits;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Json;
import dev.truetap.stub.internal.json.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes a stub folder or brings one up to date. It is safe beside runners and other installs. */
public final class Installer {
  private static final String SETTINGS = "com.apple.Preferences";
  static final String SAFARI = "com.apple.mobilesafari";

  private Installer() {}

  /** Without an app file, the folder keeps its app, or gets the shop. A bad one changes nothing. */
  public static StubFolder install(Path folder, @Nullable Path appFile, int devices)
      throws IOException {
    byte[] given = appFile == null ? null : GivenApp.read(appFile).appFile();
    Path root = Files.createDirectories(folder).toRealPath();
    try (SharedFile turn = new SharedFile(root.resolve("install.lock"))) {
      FileLock lock = turn.lock();
      try (lock) {
        return update(root, given, devices);
      }
    }
  }

  private static StubFolder update(Path root, byte @Nullable [] given, int count)
      throws IOException {
    boolean exists = Files.exists(StubFolder.manifest(root));
    StubFolder old =
        exists ? StubFolder.read(root) : new StubFolder(root, "", List.of(), Limits.REAL);
    byte[] app = given;
    if (app == null) {
      app =
          exists && Files.exists(old.mainApp())
              ? WholeFiles.stored(old.mainApp())
              : resource("shop.json");
    }
    List<Device> devices = new ArrayList<>(old.devices());
    while (devices.size() < count) {
      devices.add(
          new Device(
              UUID.randomUUID().toString().toUpperCase(Locale.ROOT),
              "Stub iPhone " + (devices.size() + 1)));
    }
    StubFolder stub =
        new StubFolder(root, AppReader.read(app, old.mainApp()).bundleId(), devices, old.limits());
    if (!exists
        && Files.exists(stub.mainApp())
        && !Arrays.equals(app, WholeFiles.stored(stub.mainApp()))) {
      throw new BadInputException("the stub would overwrite this file; give it a folder of its own")
          .in(stub.mainApp());
    }
    boolean appChanged = write(stub.mainApp(), app, "rw-r--r--");
    for (Device device : devices) {
      equip(stub, device, app, appChanged || !stub.bundleId().equals(old.bundleId()));
    }
    writeScripts(stub);
    write(root.resolve("runner.xctestrun"), resource("runner.xctestrun"), "rw-r--r--");
    write(StubFolder.manifest(root), Json.bytes(stub.toJson()), "rw-r--r--");
    return stub;
  }

  private static void equip(StubFolder stub, Device device, byte[] app, boolean appChanged)
      throws IOException {
    DeviceFolder folder = stub.device(device.udid());
    boolean fresh = !Files.exists(folder.power());
    InstalledApps apps = new InstalledApps(folder);
    // The folder's own app.json may have been edited in place.
    boolean stale = apps.has(stub.bundleId()) && !apps.has(stub.bundleId(), app);
    if (!fresh && !appChanged && !stale) {
      return;
    }
    Files.createDirectories(folder.apps());
    for (Path file : List.of(folder.requests(), folder.faults(), folder.fired())) {
      Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
    try (Simulator simulator = new Simulator(folder, stub.bundleId())) {
      simulator.change(
          "",
          () -> {
            if (fresh) {
              simulator.install(SETTINGS, resource("settings.json"));
              simulator.install(SAFARI, resource("safari.json"));
            }
            simulator.install(stub.bundleId(), app);
            return simulator.activate(stub.bundleId());
          });
    }
    if (fresh) {
      Files.writeString(folder.name(), device.name() + "\n");
      Files.writeString(folder.power(), "Booted\n");
    }
  }

  private static void writeScripts(StubFolder stub) throws IOException {
    List<String> udids = new ArrayList<>();
    for (Device device : stub.devices()) {
      udids.add(device.udid());
    }
    String common =
        "#!/bin/sh\n# Written by the Truetap stub, and replaced at each install.\n"
            + ("root=" + quoted(stub.root().toString()) + "\n")
            + ("java=" + quoted(Jvm.java()) + "\n")
            + ("classpath=" + quoted(Jvm.joined(Jvm.classPath())) + "\n")
            + ("archive=" + quoted(ClassArchive.location()) + "\n")
            + ("udids=" + quoted(String.join(" ", udids)) + "\n\n")
            + new String(resource("common.sh"), StandardCharsets.UTF_8);
    Path bin = Files.createDirectories(stub.root().resolve("bin"));
    for (String tool : List.of("xcrun", "xcodebuild")) {
      String script = common + "\n" + new String(resource(tool + ".sh"), StandardCharsets.UTF_8);
      write(bin.resolve(tool), script.getBytes(StandardCharsets.UTF_8), "rwxr-xr-x");
    }
  }

  private static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  /** Replaces the file in one step, since a script may be running. Returns whether it differed. */
  private static boolean write(Path file, byte[] bytes, String mode) throws IOException {
    if (Files.exists(file)
        && Files.size(file) == bytes.length
        && Arrays.equals(bytes, WholeFiles.stored(file))) {
      return false;
    }
    Path draft = Files.write(file.resolveSibling("." + file.getFileName() + ".new"), bytes);
    Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString(mode));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    return true;
  }

  static byte[] resource(String name) throws IOException {
    try (InputStream in = Installer.class.getResourceAsStream(name)) {
      return Objects.requireNonNull(in, name).readAllBytes();
    }
  }
}
