package dev.truetap.report.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.truetap.internal.text.WireNames;

/** Where a flow, or a whole run, stands. A later one outranks an earlier. */
public enum Status {
  @JsonProperty("passed")
  PASSED,
  /** It has not begun. A resume runs it. */
  @JsonProperty("notRun")
  NOT_RUN,
  /** It began and has no doubt open. A resume goes on with it. */
  @JsonProperty("stopped")
  STOPPED,
  @JsonProperty("failed")
  FAILED,
  @JsonProperty("needsReview")
  NEEDS_REVIEW;

  /** For people. */
  public String words() {
    return WireNames.dashed(this).replace('-', ' ');
  }
}
