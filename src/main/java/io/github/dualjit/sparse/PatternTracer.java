package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.binding.CodeForm;
import io.github.dualjit.binding.DataWalker;
import io.github.dualjit.derive.Activity;
import io.github.dualjit.derive.EntryLimit;
import io.github.dualjit.derive.Pattern;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.tree.Interrupts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds every entry that a Java method's Jacobian or Hessian could have at any point, by following
 * sets of variables through its steps.
 */
public final class PatternTracer extends DataWalker {
  private final EntryLimit limit;
  private final VariableSet[] variables;
  private final Activity activity;

  /** For each set in a product or a curved function, the sets that it meets there. */
  private final Map<VariableSet, VariableSet> meetings = new LinkedHashMap<>();

  private final Map<List<Object>, Boolean> curved = new HashMap<>();

  private PatternTracer(CodeForm code, Routine routine, EntryLimit limit) {
    super(routine.graph(), code.arrays(), code.caps().steps());
    this.limit = limit;
    activity = Activity.of(routine);
    variables = new VariableSet[code.variables().size()];
    for (int i = 0; i < variables.length; i++) {
      variables[i] = new VariableSet(i);
    }
  }

  public static Pattern of(CodeForm code, EntryLimit limit) {
    Routine routine = code.listing.simplified(code.caps());
    PatternTracer tracer = new PatternTracer(code, routine, limit);
    try {
      tracer.walk(routine.body());
      return tracer.pattern(
          limit.isHessian() ? tracer.rows() : tracer.entriesOf(routine.outputs()));
    } catch (Endless | OutOfMemoryError e) {
      throw new IllegalArgumentException(
          "finding the method's pattern takes more steps (Limits.withSteps) or memory (-Xmx) than"
              + " there are; products with a vector need no pattern");
    }
  }

  private static VariableSet setOf(Object value) {
    return value instanceof VariableSet set ? set : VariableSet.EMPTY;
  }

  @Override
  protected Object argument(boolean isParameter, int position) {
    return isParameter ? VariableSet.EMPTY : variables[position];
  }

  @Override
  protected Object unknown() {
    return VariableSet.EMPTY;
  }

  @Override
  protected Object join(Object first, Object second) {
    return setOf(first).merged(setOf(second));
  }

  @Override
  protected Object choose(Object condition, Object then, Object otherwise) {
    return setOf(then).plus(setOf(otherwise));
  }

  @Override
  protected Object apply(int node, Object[] operands) {
    Op op = node == NONE ? Ops.ADD : graph.op(node);
    VariableSet result = VariableSet.EMPTY;
    for (int k = 0; k < operands.length; k++) {
      if (!setOf(operands[k]).equals(VariableSet.EMPTY) && op.slope(k) != null) {
        result = result.plus(setOf(operands[k]));
        for (int j = 0; j <= k && node != NONE && limit.isHessian(); j++) {
          if (activity.reaches(node) && isCurved(op, j, k)) {
            meet(setOf(operands[j]), setOf(operands[k]));
            meet(setOf(operands[k]), setOf(operands[j]));
          }
        }
      }
    }
    return result;
  }

  private boolean isCurved(Op op, int first, int second) {
    List<Object> key = List.of(op, first, second);
    if (!curved.containsKey(key)) {
      curved.put(key, op.slope(first) != null && op.curvature(first, second) != null);
    }
    return curved.get(key);
  }

  private void meet(VariableSet a, VariableSet b) {
    if (!a.equals(VariableSet.EMPTY)) {
      meetings.put(a, meetings.getOrDefault(a, VariableSet.EMPTY).plus(b));
    }
  }

  private Object[] rows() {
    Object[] rows = new Object[variables.length];
    Arrays.fill(rows, VariableSet.EMPTY);
    for (Map.Entry<VariableSet, VariableSet> meeting : meetings.entrySet()) {
      int[] members = meeting.getKey().members();
      limit.require((long) members.length * meeting.getValue().members().length / 2);
      for (int row : members) {
        rows[row] = setOf(rows[row]).plus(meeting.getValue());
      }
    }
    return rows;
  }

  private Pattern pattern(Object[] rows) {
    int[] rowPointers = new int[rows.length + 1];
    IntList columns = new IntList();
    for (int row = 0; row < rows.length; row++) {
      Interrupts.poll(row);
      for (int column : setOf(rows[row]).members()) {
        if (!limit.isHessian() || column <= row) {
          columns.add(column);
        }
      }
      limit.require(columns.size());
      rowPointers[row + 1] = columns.size();
    }
    return new Pattern(variables.length, rowPointers, columns.toArray());
  }
}
