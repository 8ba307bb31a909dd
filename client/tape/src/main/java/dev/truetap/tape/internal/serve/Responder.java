package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.Outcome;

/** Decides what a request gets. Commands come one at a time; probes may come beside them. */
public interface Responder {
  Outcome respond(Call call) throws InterruptedException;
}
