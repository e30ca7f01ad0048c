package io.github.dualjit.jmh.workload;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.jmh.model.Example;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AgreementTest {
  static Stream<String> ids() {
    List<Workload> others = List.of(new FusedPass(50_000), new Fit(250));
    List<Workload> models = Example.ids().stream().map(Workloads::named).toList();
    return Stream.of(
            models, Workloads.programs(), Workloads.dualOps(), Workloads.roundings(), others)
        .flatMap(List::stream)
        .map(Workload::id);
  }

  @ParameterizedTest
  @MethodSource("ids")
  void contestantsAgree(String id) {
    Agreement.check(Workloads.named(id));
  }

  @Test
  void wrongMissingAndUnwrittenResultsAreRefused() {
    double[] expected = {1, 2};
    for (double[] actual : new double[][] {{1, 2.001}, {1}, {1, Double.NaN}}) {
      assertThrows(
          IllegalStateException.class, () -> Agreement.compare("pair", actual, expected, 1e-10));
    }
  }

  @Test
  void callsAlternateBetweenTwoPoints() {
    Call call = Workloads.named("rosenbrock-grad-2").prepare(Contestant.HAND);
    double first = call.run();
    assertNotEquals(first, call.run());
    assertEquals(first, call.run());
  }
}
