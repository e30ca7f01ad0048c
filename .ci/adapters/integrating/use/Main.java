package use;

import io.github.dualjit.solver.hipparchus.HipparchusAdapter;
import io.github.dualjit.text.Formula;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.nonstiff.ClassicalRungeKuttaIntegrator;

/** Integrates with Hipparchus, without its optimizers or Commons Math. */
final class Main {
  private Main() {}

  public static void main(String[] args) {
    var growth = HipparchusAdapter.of(Formula.parse("y")).ode();
    ODEState start = new ODEState(0, new double[] {1});
    ODEState end = new ClassicalRungeKuttaIntegrator(1e-3).integrate(growth, start, 1);
    boolean right = Math.abs(end.getPrimaryState()[0] - Math.E) < 1e-12;
    if (!right) {
      throw new IllegalStateException("expected e, but got " + end.getPrimaryState()[0]);
    }
  }
}
