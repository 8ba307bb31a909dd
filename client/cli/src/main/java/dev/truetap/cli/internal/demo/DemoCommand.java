package dev.truetap.cli.internal.demo;

import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.cli.internal.Verb;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.session.ScratchFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

/** Plays every scene on a stub of its own, and touches nothing in the user's home. */
@Command(
    header = "Pay in the stub's shop while the network misbehaves.",
    description = "It shows what was sent, what Truetap said, and what the app really did.",
    footer = {"%nExamples:", "  truetap demo"})
public final class DemoCommand implements Reading {
  public static final List<Verb> VERBS = List.of(new Verb("demo", DemoCommand.class));

  private record Report(List<Shop.Payment> scenes, boolean promiseKept) {}

  DemoCommand() {}

  @Override
  public CommandResult run(Invocation in) throws IOException, InterruptedException {
    if (in.environment().onTape()) {
      throw Failure.badInput("The demo runs on a stub of its own, so it cannot run on a tape.");
    }
    List<Shop.Payment> payments = new ArrayList<>();
    Consumer<String> show = in.json() ? text -> {} : in.terminal().out()::println;
    show.accept("Tapping Pay in the stub's shop, once for each fault.\n");
    try (ScratchFolder folder = ScratchFolder.create();
        Shop shop = new Shop(folder.path())) {
      shop.fillCart();
      for (DemoCase scene : DemoCase.ALL) {
        Shop.Payment payment = shop.pay(scene);
        payments.add(payment);
        show.accept(payments.size() + ". " + payment.text());
      }
    }
    List<Shop.Payment> ours =
        payments.stream().filter(payment -> payment.client() == DemoCase.Client.TRUETAP).toList();
    long truthful = ours.stream().filter(Shop.Payment::truthful).count();
    long doubled = ours.stream().filter(payment -> payment.charges() > 1).count();
    String summary =
        "Truetap: "
            + doubled
            + " double charges, and the truth in "
            + truthful
            + " of "
            + ours.size()
            + " scenes.";
    boolean kept = truthful == ours.size();
    return CommandResult.of(new Report(payments, kept), summary).withExit(kept ? 0 : 1);
  }
}
