package dev.truetap.tape.internal.format;

/** The part that a request plays in matching. */
public enum Kind {
  /** May change the app, so its place in the order matters. */
  MUTATION,
  /** Looks at the app, any number of times between two mutations. */
  READ,
  /** Asks the journal about an earlier command. */
  STATUS,
  /** Asks whether the runner is alive. */
  UPTIME;

  /** Whether the client sends it on its own account, and the runner answers outside its queue. */
  public boolean isProbe() {
    return this == STATUS || this == UPTIME;
  }
}
