package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.compare.Comparison;
import dev.truetap.tape.internal.compare.Stage;
import dev.truetap.tape.internal.format.Outcome;
import dev.truetap.tape.internal.format.Request;
import dev.truetap.tape.internal.mask.Mask;
import dev.truetap.tape.internal.serve.Call;
import dev.truetap.tape.internal.serve.OffTape;
import dev.truetap.tape.internal.serve.Playhead;
import java.util.List;
import java.util.Optional;

/** With no device, a program that leaves the bad tape the way the good run went goes on there. */
final class GoodTape implements OffTape {
  private final List<Stage> stages;
  private final Course good;
  private final Course sofar;
  private final Playhead playhead;
  private boolean taken;

  /** Follows {@code sofar}, which grows as the program is answered. */
  GoodTape(Comparison runs, Course sofar) {
    this.stages = runs.goodStages();
    this.good = Course.of(stages);
    this.sofar = sofar;
    this.playhead = new Playhead(runs.good().entries());
  }

  @Override
  public Optional<Outcome> answer(Call call, Mask mask) throws InterruptedException {
    Request request = mask.hide(call.request());
    if (!request.kind().isProbe() && !taken) {
      if (!sofar.begins(good)) {
        return Optional.empty();
      }
      stages.get(sofar.length()).mutation().ifPresent(turn -> playhead.moveAfter(turn.last()));
    }
    Optional<Playhead.Answer> cue = playhead.match(request);
    if (cue.isEmpty()) {
      return Optional.empty();
    }
    if (!request.kind().isProbe()) {
      taken |= request.kind() == Request.Kind.MUTATION;
      playhead.vouchFor(request, cue.get().entry());
    }
    return Optional.of(cue.get().play(call, mask));
  }
}
