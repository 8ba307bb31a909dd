package dev.truetap.cli.internal.stub;

import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.stub.StubFolder;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Give the stub your own app, a captured screen, or more simulators.",
    footer = {
      "%nExamples:",
      "  truetap stub install my-app.json",
      "  truetap stub install page-source.xml",
      "  truetap stub install --simulators 4"
    })
final class InstallStub implements CommandAction {
  @Parameters(
      arity = "0..1",
      paramLabel = "APP_FILE",
      description =
          "An app file, a WebDriverAgent page source, or the output of `--json snapshot --raw`."
              + " Default: the app it has, which at first is the shop.")
  private @Nullable Path appFile;

  @Option(
      names = "--simulators",
      paramLabel = "N",
      description = "How many, up to 64. None is ever removed. Default: 1.")
  private int count = 1;

  @Option(
      names = "--folder",
      paramLabel = "DIR",
      description = "The stub's folder. Default: the one that --stub uses.")
  private @Nullable Path folder;

  private record Installed(
      String folder, String bundleId, List<String> udids, String tools, String xctestrun) {}

  @Override
  public CommandResult run(Invocation in) {
    StubFolder stub = StubFolder.install(Place.folder(folder, in), appFile, count);
    StringBuilder text =
        new StringBuilder(
            "The stub in "
                + Printable.of(stub.path().toString())
                + " runs "
                + stub.bundleId()
                + ".\n");
    if (folder == null) {
      text.append("  truetap --stub --app ").append(stub.bundleId()).append(" snapshot\n");
    }
    if (folder != null || stub.udids().size() > 1) {
      text.append("With its stand-in tools, each simulator is a device:\n  export PATH=")
          .append(Place.word(stub.tools()))
          .append(":\"$PATH\" TRUETAP_XCTESTRUN=")
          .append(Place.word(stub.xctestrun()))
          .append('\n');
      for (String udid : stub.udids()) {
        text.append("  truetap --device ")
            .append(udid)
            .append(" --app ")
            .append(stub.bundleId())
            .append(" snapshot\n");
      }
    }
    return CommandResult.of(
        new Installed(
            stub.path().toString(),
            stub.bundleId(),
            stub.udids(),
            stub.tools().toString(),
            stub.xctestrun().toString()),
        text.toString());
  }
}
