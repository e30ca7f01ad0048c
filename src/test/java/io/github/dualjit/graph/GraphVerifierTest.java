package io.github.dualjit.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.op.Ops;
import io.github.dualjit.op.WholeOps;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GraphVerifierTest {
  private final Graph graph = new Graph(Budget.unlimited(), 0);
  private final int x = graph.input(Port.POINT, 0);
  private final int n = graph.input(Port.SIZE, 0);

  private void assertRejected(String message) {
    assertEquals(
        message,
        assertThrows(IllegalStateException.class, () -> GraphVerifier.verify(graph)).getMessage());
  }

  @Test
  void aValidGraphIsAcceptedAndListed() {
    graph.add(Ops.SQUARE, x);
    int few = graph.add(WholeOps.LESS, n, graph.wholeConstant(3));
    int both = graph.add(Ops.AND, few, graph.input(Port.REAL, 2));
    int total = graph.add(Ops.SUM, x, graph.add(WholeOps.TO_REAL, n), graph.constant(0.5));
    int chosen = graph.add(Ops.WHERE, both, total, x);
    assertTrue(GraphVerifier.verify(graph));
    assertEquals(
        """
        %4 = size[0] < 3
        %6 = %4 && real[2]
        %7 = real(size[0])
        %9 = sum(point[0], %7, 0.5)
        %10 = where(%6, %9, point[0])
        """,
        IntStream.of(few, both, graph.operand(total, 1), total, chosen)
            .mapToObj(node -> GraphPrinter.definition(graph, node) + "\n")
            .collect(Collectors.joining()));
  }

  @Test
  void operandsPrecedeTheirUsers() {
    graph.add(Ops.ADD, x, 5);
    assertRejected("%2 = point[0] + %5: an operand does not precede it");
  }

  @Test
  void aStructuralZeroIsNoOperand() {
    graph.add(Ops.DIVIDE, Graph.NONE, x);
    assertRejected("%2 = %-1 / point[0]: an operand does not precede it");
  }

  @Test
  void anOperationHasItsArity() {
    graph.add(Ops.SQUARE, x, x);
    assertRejected("%2 = square(point[0], point[0]): it has the wrong number of operands");
  }

  @Test
  void aChoiceNeedsACondition() {
    graph.add(Ops.WHERE, x, x, x);
    assertRejected("%2 = where(point[0], point[0], point[0]): it takes a number for a condition");
  }

  @Test
  void realArithmeticTakesNoWholeNumber() {
    graph.add(Ops.ADD, x, n);
    assertRejected("%2 = point[0] + size[0]: it takes a whole number for a real");
  }

  @Test
  void wholeArithmeticTakesNoReal() {
    graph.add(WholeOps.ADD, n, graph.constant(1));
    assertRejected("%3 = size[0] + 1.0: it takes a real for a whole number");
  }
}
