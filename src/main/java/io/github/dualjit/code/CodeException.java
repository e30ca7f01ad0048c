package io.github.dualjit.code;

/**
 * Says that a Java method cannot be read as a model. The message names the construct and the mend,
 * and then the calls that led there, as a stack trace does.
 */
public final class CodeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  CodeException(String message) {
    super(message);
  }
}
