package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubSimulator;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.run.Progress;
import dev.truetap.flow.internal.run.Suite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** How often a flow reads a screen with no animation. On a simulator, those reads are its time. */
final class FlowSnapshots implements Measurement {
  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    StubSimulator stub = setup.simulator();
    int pairs = setup.size(2, 100);
    StringBuilder text = new StringBuilder("- launchApp: {stopApp: false}\n");
    // The offer is the last thing to appear, and then the screen is still.
    text.append("- tapOn: {id: guest}\n- assertVisible: {id: promo}\n");
    // Each tap changes the cart's label, so that an assertion cannot pass on the screen before it.
    for (int i = 1; i <= pairs + 1; i++) {
      text.append(
          "- tapOn: Espresso\n- assertVisible: {id: cart, text: '\\D*%s\\D*'}\n".formatted(i));
    }
    Path file = Files.writeString(setup.folder().resolve("pairs.yaml"), text);
    List<Flow> flows = List.of(FlowLoader.load(file, Map.of()).flow().orElseThrow());
    try (DeviceLane device = new DeviceLane(setup.builder(stub));
        RunFolder run = RunFolder.create(setup.folder().resolve("pairs"), flows, List.of(), null)) {
      Suite suite = Suite.begin(run, flows);
      suite.run(List.of(device.lane()), false, Progress.SILENT);
      assertThat(suite.report().flows().get(0).summary()).isEmpty();
    }
    assertThat(stub.count("add-to-cart")).as("taps that landed").isEqualTo(pairs + 1);

    List<String> commands =
        stub.arrivals().stream().map(arrival -> String.valueOf(arrival.command())).toList();
    // The whole pairs lie between the first tap on the product and the last.
    List<String> inList =
        commands.subList(commands.indexOf("tap") + 1, commands.lastIndexOf("tap"));
    int snapshots =
        Collections.frequency(inList.subList(inList.indexOf("tap"), inList.size()), "snapshot");
    return List.of(
        new Figure(
                "Snapshots in a flow of taps and assertions",
                snapshots,
                "its taps",
                pairs,
                "commands",
                null)
            .atMost(2));
  }
}
