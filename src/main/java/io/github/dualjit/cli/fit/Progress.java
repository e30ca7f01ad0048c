package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.Terminal;
import java.util.function.LongSupplier;

/** One line that rewrites itself while a long fit runs, if a person is watching. */
final class Progress implements AutoCloseable {
  private static final long INTERVAL_NANOS = 250_000_000;

  private final Terminal terminal;
  private final LongSupplier nanoClock;
  private long lastShown;
  private int width;

  Progress(Terminal terminal, LongSupplier nanoClock) {
    this.terminal = terminal;
    this.nanoClock = nanoClock;
    lastShown = nanoClock.getAsLong();
  }

  void show(int iteration, double sumOfSquares) {
    long now = nanoClock.getAsLong();
    if (terminal.interactive() && now - lastShown >= INTERVAL_NANOS) {
      lastShown = now;
      rewrite("iteration " + iteration + ", sum of squares " + Digits.of(sumOfSquares, 8));
    }
  }

  private void rewrite(String line) {
    width = Math.max(width, line.length());
    terminal.err().print(line + " ".repeat(width - line.length()) + "\r");
    terminal.err().flush();
  }

  @Override
  public void close() {
    if (width > 0) {
      rewrite("");
    }
  }
}
