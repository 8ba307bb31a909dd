package dev.truetap.flow.internal.evidence;

import static java.util.Objects.requireNonNull;

import dev.truetap.Target;
import dev.truetap.flow.internal.model.Listing;
import dev.truetap.internal.session.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a run consists of, as {@code run.json}. It never changes.
 *
 * @param devices the targets that the run began on, for a resume that names none
 * @param app the app for flows that name none
 */
public record Manifest(
    int version, long at, List<Place> devices, @Nullable String app, List<Entry> flows) {
  static final int VERSION = 2;

  public Manifest {
    devices = List.copyOf(devices);
    flows = List.copyOf(flows);
  }

  /**
   * The {@code MAESTRO_SHARD_INDEX} of a device, which is the one at {@code position} of a run or a
   * resume.
   */
  public int shardIndex(String udid, int position) {
    Optional<Place> same = devices.stream().filter(place -> udid.equals(place.udid())).findFirst();
    return same.map(Place::shardIndex)
        .orElse(devices.stream().findFirst().map(Place::shardIndex).orElse(0) + position);
  }

  /**
   * A target without its token: a runner, a simulator, or with neither, the stub.
   *
   * @param shardIndex its number among the devices of all shards; absent in format 1
   * @param grid the URL of the Grid from which the run took its simulators, if it did
   */
  public record Place(
      @Nullable String runnerUrl,
      @Nullable String udid,
      @Nullable String xctestrun,
      @Nullable Integer shardIndex,
      @Nullable String grid) {

    public static Place of(Target target, String udid, int shardIndex) {
      if (target instanceof Target.Simulator simulator) {
        Path file = simulator.xctestrun();
        return new Place(
            null, udid, file == null ? null : file.toAbsolutePath().toString(), shardIndex, null);
      }
      return new Place(
          target instanceof Target.Attached to ? to.baseUrl() : null, null, null, shardIndex, null);
    }

    public Target target(Environment environment, Optional<Path> otherXctestrun) {
      if (runnerUrl != null) {
        return environment.attachedTo(runnerUrl);
      }
      Path file = otherXctestrun.orElse(xctestrun == null ? null : Path.of(xctestrun));
      return udid == null ? Target.stub() : new Target.Simulator(udid, file);
    }
  }

  /**
   * One flow of the run.
   *
   * @param id the name of its folder
   * @param variables a keyed hash of each outside variable that it read; empty if that was not set
   * @param publicVariables those of them that are no secret, with their values; absent in format 1
   * @param listing absent in format 1
   */
  public record Entry(
      String id,
      String name,
      String file,
      String digest,
      Map<String, String> variables,
      Map<String, String> publicVariables,
      Listing listing) {
    public Entry {
      if (!id.matches("\\w[\\w-]*")) {
        throw new IllegalArgumentException("not a folder name");
      }
      requireNonNull(name);
      requireNonNull(file);
      requireNonNull(digest);
      variables = new TreeMap<>(variables);
      publicVariables = publicVariables == null ? Map.of() : new TreeMap<>(publicVariables);
      listing = listing == null ? Listing.NONE : listing;
    }

    /** The variables that a resume must be given again. */
    public List<String> givenVariables() {
      return variables.entrySet().stream()
          .filter(v -> !v.getValue().isEmpty() && !publicVariables.containsKey(v.getKey()))
          .map(Map.Entry::getKey)
          .toList();
    }
  }
}
