package io.github.dualjit.op;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import io.github.dualjit.ChildJvm;
import io.github.dualjit.math.Fused;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs all the table's code where no JIT compiler can remove an allocation, and without FMA. */
class AllocationTest {
  @Test
  void nothingThatAKernelCallsAllocates() throws IOException, InterruptedException {
    String output = ChildJvm.run(Probe.class, "-Xint", "-XX:-UseFMA");
    assertEquals("hardware FMA: false, allocating: []", output);
  }

  static final class Probe {
    private final Map<String, Op> calls = new LinkedHashMap<>();

    public static void main(String[] arguments) {
      Probe probe = new Probe();
      for (Op op : Points.functions()) {
        probe.collect(op);
        probe.collect(op.inSinglePrecision());
        probe.collect(op.inLoops());
        probe.collect(op.inLoops().inSinglePrecision());
        for (int k = 0; k < op.arity(); k++) {
          probe.collect(op.carefulSlope(k));
          for (int l = 0; l <= k; l++) {
            probe.collect(op.curvature(k, l));
          }
        }
      }
      System.out.print("hardware FMA: " + Fused.IN_HARDWARE + ", allocating: " + probe.offenders());
    }

    private void collect(Op op) {
      if (op.instruction() == Instruction.CALL) {
        Code code = op.code();
        calls.put(
            code.owner() == null ? op.name() : code.owner().getSimpleName() + "." + code.method(),
            op);
      }
      collect(op.expansion());
    }

    private void collect(Rule rule) {
      if (rule != null && rule.kind() == Rule.Kind.CALL) {
        collect(rule.op());
        rule.operands().forEach(this::collect);
      }
    }

    private List<String> offenders() {
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      List<List<double[]>> grids = List.of(Points.awkward(1), Points.awkward(2), Points.awkward(3));
      List<String> offenders = new ArrayList<>();
      calls.forEach(
          (name, op) -> {
            List<double[]> points = grids.get(op.arity() - 1);
            // The first round loads classes.
            run(op, points);
            long before = threads.getCurrentThreadAllocatedBytes();
            run(op, points);
            if (threads.getCurrentThreadAllocatedBytes() != before) {
              offenders.add(name);
            }
          });
      return offenders;
    }

    private static void run(Op op, List<double[]> points) {
      for (int i = 0; i < points.size(); i++) {
        op.code().apply(points.get(i), 0);
      }
    }
  }
}
