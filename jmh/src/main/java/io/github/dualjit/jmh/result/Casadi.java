package io.github.dualjit.jmh.result;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The table that {@code casadi_peer.py} prints. */
public final class Casadi {
  public static final String MACHINE = "casadi-vm";
  public static final String OPTIMISED_C = "casadi-c-O3";

  private final Map<List<String>, Double> times = new HashMap<>();

  /** Reads a table; a missing file gives an empty one. */
  public Casadi(Path file) throws IOException {
    for (String line : Results.linesOf(file)) {
      if (line.isBlank() || line.startsWith("#") || line.startsWith("workload\t")) {
        continue;
      }
      String[] cells = line.split("\t", -1);
      try {
        times.put(List.of(cells[0], cells[1]), Double.valueOf(cells[2]));
      } catch (NumberFormatException | IndexOutOfBoundsException e) {
        throw new IOException(file + ": expected a workload, a variant and a time in: " + line, e);
      }
    }
  }

  public boolean isEmpty() {
    return times.isEmpty();
  }

  /** Returns the nanoseconds of a call, or of a batch's row. */
  public Estimate time(String workload, String variant) {
    return Estimate.exactly(times.getOrDefault(List.of(workload, variant), Double.NaN));
  }
}
