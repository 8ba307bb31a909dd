package dev.truetap.stub.internal.device;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppReader;
import dev.truetap.stub.internal.app.AppSpec;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Json;
import dev.truetap.stub.internal.json.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The apps on one device: each has a bundle with its app file, and a data container. */
public final class InstalledApps {
  private final DeviceFolder folder;

  public InstalledApps(DeviceFolder folder) {
    this.folder = folder;
  }

  /** Whether it comes with iOS. */
  public static boolean isSystem(String bundleId) {
    return bundleId.startsWith("com.apple.");
  }

  public boolean has(String bundleId) {
    return AppReader.isBundleId(bundleId) && Files.exists(folder.appFile(bundleId));
  }

  /** Whether exactly this app file is installed. */
  public boolean has(String bundleId, byte[] appFile) throws IOException {
    return has(bundleId) && Arrays.equals(appFile, appFile(bundleId));
  }

  public byte[] appFile(String bundleId) throws IOException {
    return WholeFiles.stored(folder.appFile(bundleId));
  }

  public AppSpec spec(String bundleId) throws IOException {
    return AppReader.read(appFile(bundleId), folder.appFile(bundleId));
  }

  public List<String> bundleIds() throws IOException {
    try (Stream<Path> apps = Files.list(folder.apps())) {
      return apps.map(app -> app.getFileName().toString()).filter(this::has).sorted().toList();
    }
  }

  public Path bundle(String bundleId) {
    return folder.appFile(bundleId).resolveSibling("");
  }

  void add(String bundleId, byte[] appFile) throws IOException {
    Files.createDirectories(folder.appFile(bundleId).getParent());
    Files.createDirectories(folder.dataContainer(bundleId));
    Files.write(folder.appFile(bundleId), appFile);
  }

  void remove(String bundleId) throws IOException {
    if (has(bundleId)) {
      Folders.delete(folder.apps().resolve(bundleId));
    }
  }

  /** What the app stored. A missing or damaged file is a fresh start, as for a real app. */
  JsonNode data(String bundleId) {
    try {
      return Json.parse(WholeFiles.stored(dataFile(bundleId)));
    } catch (IOException | BadInputException e) {
      return Json.object();
    }
  }

  void store(String bundleId, ObjectNode data) throws IOException {
    if (!Files.exists(dataFile(bundleId))) {
      Files.createDirectories(dataFile(bundleId).getParent());
    }
    try (SharedFile file = new SharedFile(dataFile(bundleId))) {
      file.replace(Json.bytes(data));
    }
  }

  void clearData(String bundleId) throws IOException {
    Files.deleteIfExists(dataFile(bundleId));
  }

  private Path dataFile(String bundleId) {
    return folder.dataContainer(bundleId).resolve("Documents/data.json");
  }
}
