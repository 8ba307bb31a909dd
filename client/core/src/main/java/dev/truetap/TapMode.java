package dev.truetap;

/**
 * How the runner makes a tap.
 *
 * @since 0.2.0
 */
public enum TapMode {
  /**
   * The runner posts the touch itself, as its own client has it do. If posting reports a failure,
   * it taps again through XCTest, and the receipt has a {@link Receipt#warnings() warning}.
   */
  SYNTHESIZED,

  /**
   * XCTest makes the tap, once. It may first answer a system prompt as it likes, and the runner can
   * say ok for a tap that never happened. Where the runner's log shows that, the call fails as
   * {@code unknown}.
   */
  XCTEST
}
