package io.github.dualjit.reader;

/** Ends a reading, unless its cause names a loop: that is then unrolled, and reading goes on. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Cause reason;

  Refusal(Cause reason) {
    super(null, null, false, false);
    this.reason = reason;
  }

  @Override
  public String getMessage() {
    return reason.message();
  }
}
