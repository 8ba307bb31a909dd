package dev.truetap.stub.internal.device;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import dev.truetap.stub.internal.json.WholeFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A stub folder, as its {@code stub.json} describes it. */
public record StubFolder(Path root, String bundleId, List<Device> devices, Limits limits) {
  private static final int VERSION = 1;

  /** One simulator. */
  public record Device(String udid, String name) {}

  /** The runner's time limits, in milliseconds. */
  public record Limits(long mainThreadMs, long wedgeMs, long idleMs, long requestMs) {
    public static final Limits REAL = new Limits(30_000, 120_000, 30_000, 30_000);

    private static Limits read(Fields limits) {
      limits.only("mainThreadMs", "wedgeMs", "idleMs", "requestMs");
      return new Limits(
          limits.whole("mainThreadMs", REAL.mainThreadMs, 1, Integer.MAX_VALUE),
          limits.whole("wedgeMs", REAL.wedgeMs, 1, Integer.MAX_VALUE),
          limits.whole("idleMs", REAL.idleMs, 1, Integer.MAX_VALUE),
          limits.whole("requestMs", REAL.requestMs, 1, Integer.MAX_VALUE));
    }
  }

  public static Path manifest(Path root) {
    return root.resolve("stub.json");
  }

  public static StubFolder read(Path root) throws IOException {
    try {
      Fields stub = Fields.parse(WholeFiles.stored(manifest(root)));
      stub.requireVersion(VERSION);
      stub.only("version", "bundleId", "devices", "limits");
      List<Device> devices = new ArrayList<>();
      for (Fields device : stub.objects("devices")) {
        devices.add(new Device(udid(device), device.text("name")));
      }
      return new StubFolder(
          root, stub.text("bundleId"), devices, Limits.read(stub.object("limits")));
    } catch (BadInputException e) {
      throw e.in(manifest(root));
    }
  }

  /** A UDID names a folder and is a word in the scripts, so it may hold nothing else. */
  private static String udid(Fields device) {
    String udid = device.text("udid");
    if (!udid.matches("[0-9A-F][0-9A-F-]{35}")) {
      throw device.bad("udid", "must be an upper-case UUID");
    }
    return udid;
  }

  public ObjectNode toJson() {
    ObjectNode stub = Json.object().put("version", VERSION).put("bundleId", bundleId);
    ArrayNode list = stub.putArray("devices");
    for (Device device : devices) {
      list.addObject().put("udid", device.udid()).put("name", device.name());
    }
    if (!limits.equals(Limits.REAL)) {
      stub.putObject("limits")
          .put("mainThreadMs", limits.mainThreadMs())
          .put("wedgeMs", limits.wedgeMs())
          .put("idleMs", limits.idleMs())
          .put("requestMs", limits.requestMs());
    }
    return stub;
  }

  /** The app that new devices get, and that a reset returns to. */
  public Path mainApp() {
    return root.resolve("app.json");
  }

  public DeviceFolder device(String udid) {
    List<String> known = new ArrayList<>();
    for (Device device : devices) {
      if (device.udid().equalsIgnoreCase(udid)) {
        return new DeviceFolder(root.resolve("devices").resolve(device.udid()));
      }
      known.add(device.udid());
    }
    throw new BadInputException(
        root + " has no device " + udid + "; it has " + String.join(", ", known));
  }
}
