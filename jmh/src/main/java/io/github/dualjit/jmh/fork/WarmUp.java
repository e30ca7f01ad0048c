package io.github.dualjit.jmh.fork;

import com.sun.management.OperatingSystemMXBean;
import io.github.dualjit.jmh.workload.Call;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * Repeats a call until HotSpot has stopped compiling. A fixed time would be wasted on a small loop,
 * and would leave a library of many methods half compiled. It counts CPU time, which other load on
 * the machine does not change.
 */
final class WarmUp {
  private static final long MILLISECOND = 1_000_000;
  private static final long WINDOW = 70 * MILLISECOND;
  private static final long LIMIT = 2000 * MILLISECOND;

  /** The other threads count as idle below this share; the process's clock ticks every 10 ms. */
  private static final double IDLE_SHARE = 0.25;

  private final ThreadMXBean thread = ManagementFactory.getThreadMXBean();
  private final OperatingSystemMXBean process =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private final Call call;
  private int batch = 1;

  WarmUp(Call call) {
    this.call = call;
  }

  void run(int leastMillis) {
    long spent = 0;
    boolean idle = false;
    while (spent < leastMillis * MILLISECOND || (!idle && spent < LIMIT)) {
      long before = process.getProcessCpuTime();
      long own = window();
      idle = process.getProcessCpuTime() - before - own < IDLE_SHARE * own;
      spent += own;
    }
  }

  /** Returns the CPU time that this thread took. */
  private long window() {
    long start = thread.getCurrentThreadCpuTime();
    long now = start;
    while (now - start < WINDOW) {
      for (int i = 0; i < batch; i++) {
        call.run();
      }
      long last = now;
      now = thread.getCurrentThreadCpuTime();
      batch *= now - last < MILLISECOND ? 2 : 1;
    }
    return now - start;
  }
}
