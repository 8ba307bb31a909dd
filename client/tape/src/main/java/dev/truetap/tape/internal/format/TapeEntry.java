package dev.truetap.tape.internal.format;

/**
 * Where an exchange lies on a tape, and enough to match it. Its reply stays on disk until loaded.
 *
 * @param step its line in the file
 * @param subjectId see {@link TapeRequest#subjectId}
 * @param sinceMs for a mutation, the pause since the one before it ended; for a probe, the time
 *     since the command before it arrived
 */
public record TapeEntry(
    Tape tape,
    int step,
    long offset,
    int length,
    TapeRequest.Kind kind,
    String key,
    String subjectId,
    boolean faulted,
    long sinceMs) {

  public TapeExchange load() {
    return tape.load(this);
  }
}
