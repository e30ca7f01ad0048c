package io.github.dualjit.cli.data;

/** A data file that is malformed or ambiguous. The message gives the place, cause and mend. */
final class DataException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  DataException(String message) {
    super(message);
  }
}
