package io.github.dualjit.text;

import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Node;
import java.util.ArrayList;
import java.util.List;

/** One instruction of a range's body in postfix order. A body is parsed once and run per index. */
sealed interface Step {
  /** A subtree that depends on no index, shared by all terms. */
  record Push(Node node) implements Step {}

  record Call(Op op, int arity) implements Step {}

  /** The operand before, once more. */
  record Again() implements Step {}

  record Index(Range range) implements Step {}

  record Subscript(Scope.Family family, WholeNumber subscript, int offset) implements Step {}

  /** A sum or a product over an index, with the state of its one running expansion. */
  final class Range implements Step {
    final Op op;
    final String indexName;
    final int offset;
    final WholeNumber from;
    final WholeNumber to;
    final List<Range> inner = new ArrayList<>();
    Step[] body = {};

    long first;
    long last;
    long index;
    int position;

    Range(Op op, String indexName, int offset, WholeNumber from, WholeNumber to) {
      this.op = op;
      this.indexName = indexName;
      this.offset = offset;
      this.from = from;
      this.to = to;
    }

    /** Goes to the first term, given the outer indices, and returns the number of terms. */
    long restart() {
      first = from.evaluate();
      last = to.evaluate();
      index = first;
      position = 0;
      return Math.max(0, last - first + 1);
    }

    /** The steps in one term, without those in the bodies of inner ranges. */
    long stepsPerTerm;

    void setBody(List<Step> steps) {
      body = steps.toArray(new Step[0]);
      stepsPerTerm = body.length;
      for (Step step : body) {
        if (step instanceof Subscript name) {
          stepsPerTerm += name.subscript().size() - 1 + name.family().weight();
        } else if (step instanceof Range range) {
          stepsPerTerm += range.from.size() + range.to.size();
          inner.add(range);
        }
      }
    }
  }
}
