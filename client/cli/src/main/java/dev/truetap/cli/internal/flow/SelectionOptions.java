package dev.truetap.cli.internal.flow;

import dev.truetap.flow.internal.run.Selection;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which {@code run} and {@code check} choose the same flows. */
final class SelectionOptions {
  static final List<String> NAMES =
      List.of("--include-tags", "--exclude-tags", "--config", "--shard");

  @Option(
      names = "--include-tags",
      paramLabel = "TAG",
      split = ",",
      description = "Take only flows with one of these tags.")
  private List<String> includeTags = new ArrayList<>();

  @Option(
      names = "--exclude-tags",
      paramLabel = "TAG",
      split = ",",
      description = "Leave out flows with one of these tags.")
  private List<String> excludeTags = new ArrayList<>();

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The workspace's settings. Default: config.yaml in each folder.")
  private @Nullable Path config;

  @Option(
      names = "--shard",
      paramLabel = "N/M",
      description = "Take the Nth of M equal shares of the flows.")
  private String shard = "1/1";

  Selection selection() {
    Matcher share = Pattern.compile("([1-9]\\d{0,5})/([1-9]\\d{0,5})").matcher(shard);
    if (!share.matches() || Integer.parseInt(share.group(1)) > Integer.parseInt(share.group(2))) {
      throw Failure.badInput(
          "--shard must be N/M with N from 1 to M, as in 2/5, but is \""
              + Printable.of(shard, 80)
              + "\".");
    }
    return new Selection(
        includeTags.stream().map(String::strip).toList(),
        excludeTags.stream().map(String::strip).toList(),
        config,
        Integer.parseInt(share.group(1)),
        Integer.parseInt(share.group(2)));
  }
}
