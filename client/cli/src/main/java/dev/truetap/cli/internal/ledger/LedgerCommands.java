package dev.truetap.cli.internal.ledger;

import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.cli.internal.Verb;
import dev.truetap.internal.dispatch.Intent;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.ledger.Entry;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.text.Words;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that show and settle keys. */
public final class LedgerCommands {
  public static final List<Verb> VERBS =
      List.of(
          new Verb("ledger", ListKeys.class),
          new Verb("ledger resolve", ResolveKey.class),
          new Verb("ledger prune", PruneKeys.class),
          new Verb("contract", ContractCommand.class));

  private LedgerCommands() {}

  @Command(
      header = "List the keys, oldest first, and where each stands.",
      footer = {"%nExamples:", "  truetap ledger", "  truetap ledger --unsettled"})
  static final class ListKeys implements Reading {
    @Option(names = "--unsettled", description = "Only the keys that are open or unknown.")
    private boolean unsettled;

    private record Damaged(String file, String problem) {}

    private record Listing(List<KeyLine> entries, List<Damaged> damaged) {}

    @Override
    public CommandResult run(Invocation in) throws IOException {
      Listing listing = new Listing(new ArrayList<>(), new ArrayList<>());
      List<String> lines = new ArrayList<>();
      for (Ledger.Listed listed : Ledger.in(in.home()).list()) {
        Entry entry = listed.entry();
        if (entry == null) {
          listing
              .damaged()
              .add(new Damaged(listed.file().toString(), String.valueOf(listed.damage())));
          lines.add(Printable.of("damaged: " + listed.file() + ": " + listed.damage()));
        } else if (!unsettled || !entry.state().settled()) {
          KeyLine line = KeyLine.of(entry);
          listing.entries().add(line);
          lines.add(line.text());
        }
      }
      return CommandResult.of(listing, lines.isEmpty() ? "no keys" : String.join("\n", lines));
    }
  }

  @Command(
      header = "Record what you found out about a key that is in doubt.",
      description = "After no, the key's call may be sent again. After yes, it never is.",
      footer = {"%nExamples:", "  truetap ledger resolve order-17 no"})
  static final class ResolveKey implements Reading {
    @Parameters(index = "0", paramLabel = "KEY", description = "The key.")
    private String key = "";

    @Parameters(index = "1", paramLabel = "yes|no", description = "Whether its step was performed.")
    private String finding = "";

    private enum Finding {
      YES,
      NO
    }

    @Override
    public CommandResult run(Invocation in) throws IOException {
      boolean happened = Words.choice(Finding.class, "The finding", finding) == Finding.YES;
      KeyLine line =
          KeyLine.of(Ledger.in(in.home()).resolve(key, happened, Deadline.after(in.timeout())));
      return CommandResult.of(line, line.text());
    }
  }

  @Command(
      header = "Delete the files of keys that have expired.",
      description = "A key expires 30 days after it was settled. Open and unknown keys never do.",
      footer = {"%nExamples:", "  truetap ledger prune"})
  static final class PruneKeys implements Reading {
    @Override
    public CommandResult run(Invocation in) throws IOException {
      int pruned = Ledger.in(in.home()).prune(Deadline.after(in.timeout()));
      return CommandResult.of("pruned", pruned, pruned + " pruned");
    }
  }

  /** One entry of the ledger, as it is shown. */
  private record KeyLine(
      String key, String state, String call, int steps, @Nullable String commandId, String at) {
    static KeyLine of(Entry entry) {
      Intent intent = entry.intent();
      return new KeyLine(
          entry.key(),
          WireNames.camel(entry.state()),
          entry.call(),
          entry.performed(),
          intent == null ? null : intent.commandId(),
          Instant.ofEpochSecond(entry.at() / 1000).toString());
    }

    String text() {
      return Printable.of(String.format(Locale.ROOT, "%s  %-9s  %-10s  %s", at, state, call, key));
    }
  }
}
