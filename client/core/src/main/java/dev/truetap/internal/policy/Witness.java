package dev.truetap.internal.policy;

/**
 * Whether a closed fence would speak for the process that was sent the command. A runner that was
 * restarted with the same port and token, or has forgotten the command, lets a fence through too.
 * The witness is an id that the runner answered before the send: its journal must still know it.
 */
public enum Witness {
  /** Only this runner has this token, and only this call has used it since the send. */
  NOT_NEEDED,
  /** One is needed, and there is none. */
  MISSING,
  /** There is one, to be asked for once the fence is closed. */
  UNCHECKED,
  /** The journal knew it after the fence had closed. */
  CONFIRMED,
  /** The journal does not know it. */
  FORGOTTEN
}
