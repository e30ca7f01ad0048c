package io.github.dualjit.program;

import io.github.dualjit.op.Op;
import java.util.ArrayList;
import java.util.List;

/** Writes a step by hand. Each method returns the place of the line that it adds. */
class Listing {
  private final List<Line> lines = new ArrayList<>();

  int add(Line line) {
    lines.add(line);
    return lines.size() - 1;
  }

  int real(double value) {
    return add(new Line.Constant(value));
  }

  int whole(long value) {
    return add(new Line.Whole(value));
  }

  int compute(Op op, int... operands) {
    return add(new Line.Compute(op, operands));
  }

  int load(int array, Address at) {
    return add(new Line.Load(Element.REAL, array, at));
  }

  int store(int array, Address at, int value) {
    return add(new Line.Store(Element.REAL, array, at, value));
  }

  int loop(long from, long to, Line.Order order) {
    return add(new Line.Loop(whole(from), whole(to), order));
  }

  int end() {
    return add(new Line.End());
  }

  Step step() {
    return new Step(List.copyOf(lines));
  }
}
