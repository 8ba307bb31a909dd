package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.TapeOutcome;

/** Decides what a request gets. Commands come one at a time; probes may come beside them. */
public interface Responder {
  TapeOutcome respond(IncomingCall call) throws InterruptedException;
}
