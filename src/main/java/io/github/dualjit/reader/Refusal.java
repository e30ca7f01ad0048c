package io.github.dualjit.reader;

/** Ends a reading, unless its cause names a loop: that is then unrolled, and reading goes on. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Cause reason;

  /** Whether it is sure not to come from what a kept loop has made unknown. */
  final boolean isFinal;

  Refusal(Cause reason) {
    this(reason, false);
  }

  Refusal(Cause reason, boolean isFinal) {
    super(null, null, false, false);
    this.isFinal = isFinal;
    this.reason = reason;
  }

  @Override
  public String getMessage() {
    return reason.message();
  }
}
