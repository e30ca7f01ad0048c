package io.github.dualjit.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;

/**
 * The streams of one run.
 *
 * @param in standard input
 * @param out for results, in UTF-8; it is flushed when the command ends
 * @param err for messages, in UTF-8; it is flushed at each {@code println}
 * @param interactive whether a person is watching, so that progress is worth showing
 */
public record Terminal(InputStream in, PrintWriter out, PrintWriter err, boolean interactive) {
  public static Terminal of(
      InputStream in, OutputStream out, OutputStream err, boolean interactive) {
    return new Terminal(in, writer(new Loud(out), false), writer(err, true), interactive);
  }

  private static PrintWriter writer(OutputStream stream, boolean flushLines) {
    return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)), flushLines);
  }

  /** Prints a message after the results so far. */
  public void tell(String message) {
    out.flush();
    err.println("dualjit: " + message);
  }

  /** Tells of something that does not stop the command. */
  public void warn(String message) {
    tell("warning: " + message);
  }

  /** Results could not be written. */
  static final class OutputFailure extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    OutputFailure(IOException cause) {
      super(String.valueOf(cause.getMessage()), cause);
    }
  }

  /** A {@code PrintWriter} swallows checked exceptions, so a full disk would look like success. */
  private static final class Loud extends OutputStream {
    private final OutputStream target;

    Loud(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        target.write(bytes, offset, length);
        target.flush();
      } catch (IOException e) {
        throw new OutputFailure(e);
      }
    }
  }
}
