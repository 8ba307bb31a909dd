package dev.truetap.conformance.simulation;

import dev.truetap.StubFault.Phase;
import dev.truetap.conformance.simulation.Fault.Strike;
import java.util.List;
import java.util.function.Consumer;

/** Takes one request through its four phases, and through the strikes that it meets there. */
final class ModelExchange {
  /** The client's end of the connection. It hears one thing at most. */
  interface Peer {
    void reply(ModelReply answer);

    /** Something that is no reply: the end of the stream, garbage, or a proxy's error. */
    void broken(Fault.Kind how);
  }

  private final ModelRequest order;
  private final Peer peer;
  private List<Strike> strikes = List.of();
  private boolean muted;
  private boolean over;

  ModelExchange(ModelRequest order, Peer peer) {
    this.order = order;
    this.peer = peer;
  }

  ModelRequest order() {
    return order;
  }

  boolean over() {
    return over;
  }

  static boolean holdsQueue(Strike strike) {
    return strike.kind() == Fault.Kind.DELAY && strike.phase() == Phase.AFTER_ACCEPT;
  }

  void hangUp() {
    breakOff(Fault.Kind.CLOSE);
  }

  void begin(ModelRunner runner, List<Strike> picked) {
    strikes = picked;
    pass(
        runner,
        Phase.BEFORE_ACCEPT,
        () -> {
          // An answer from the journal comes only after this phase, as one's own does.
          Consumer<ModelReply> reply = answer -> reply(runner, answer);
          boolean runs =
              runner.accept(order, answer -> runner.after(0, () -> reply.accept(answer)));
          pass(
              runner,
              Phase.AFTER_ACCEPT,
              () -> {
                if (runs) {
                  runner.run(order, strikes, reply);
                }
              });
        });
  }

  private void reply(ModelRunner runner, ModelReply answer) {
    Runnable send =
        () -> {
          if (!muted && !over) {
            over = true;
            peer.reply(answer);
          }
        };
    pass(runner, Phase.AFTER_EFFECT, () -> pass(runner, Phase.MID_REPLY, send));
  }

  /** Carries out this phase's strike, and goes on unless that strike ends the request. */
  private void pass(ModelRunner runner, Phase phase, Runnable next) {
    Strike strike = null;
    for (Strike picked : strikes) {
      strike = picked.phase() == phase ? picked : strike;
    }
    if (strike == null || strike.kind().reach() == Fault.Kind.Reach.ANSWER || holdsQueue(strike)) {
      next.run();
      return;
    }
    switch (strike.kind()) {
      case DIE -> runner.die();
      case FREEZE -> runner.freeze();
      case DELAY -> runner.after(strike.amount(), next);
      case LATE -> {
        hangUp();
        runner.after(strike.amount(), next);
      }
      default -> {
        spoil(runner, strike);
        if (phase != Phase.BEFORE_ACCEPT) {
          next.run();
        }
      }
    }
  }

  private void spoil(ModelRunner runner, Strike strike) {
    if (strike.kind() == Fault.Kind.SHUT_PORT) {
      runner.shutPort(strike.amount());
    }
    muted = true;
    if (strike.kind() != Fault.Kind.HANG) {
      breakOff(strike.kind());
    }
  }

  private void breakOff(Fault.Kind how) {
    if (!over) {
      over = true;
      peer.broken(how);
    }
  }
}
