package io.github.dualjit.op;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Jit;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No function is given a number out of range unless someone has decided what then happens. */
class WideFormsTest {
  /** Widening takes the parts of their arguments itself. */
  private static final Set<String> ON_PARTS = Set.of("exp", "log", "sign", "copysign");

  private final WideForms forms = new WideForms(false);
  private final Set<Op> seen = new HashSet<>();
  private final Set<String> undecided = new TreeSet<>();

  @Test
  void everyFunctionAndEveryHelperOfItsRulesHasAForm() {
    Ops.all().forEach(this::visit);
    assertEquals(Set.of(), undecided);
    assertTrue(seen.contains(Ops.named("betainc_d0_1_1")));
  }

  private void visit(Op op) {
    if (!seen.add(op)) {
      return;
    }
    if (op.instruction() == Instruction.CALL
        && !ON_PARTS.contains(op.name())
        && forms.decided(op) == null) {
      undecided.add(op.name());
    }
    visit(op.expansion());
    for (int first = 0; first < op.arity() && op.hasSlopes(); first++) {
      visit(op.carefulSlope(first));
      // The curvatures of a partial would be of the third order.
      for (int second = 0; second <= first && !op.name().contains("_d"); second++) {
        visit(op.curvature(first, second));
      }
    }
  }

  private void visit(@Nullable Rule rule) {
    if (rule != null && rule.kind() == Rule.Kind.CALL) {
      visit(rule.op());
      rule.operands().forEach(this::visit);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sin(t)",
        "sinc(t)",
        "sincd(1, t)",
        "j0(t)",
        "j1(t)",
        "mod(t, 3)",
        "gammainc(t, t)"
      })
  void whatDependsOnTheLastDigitsOfAHugeArgumentIsNaN(String call) {
    Jit wide = Jit.standard().with(Precision.WIDE);
    assertEquals(
        Double.NaN, wide.value(Formula.parse("t = exp(x); " + call)).evaluate(new double[] {800}));
  }
}
