package io.github.dualjit.program;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import java.util.BitSet;
import java.util.List;

/**
 * What follows from the lines of a well-formed step: the type of each, what it names, and the loop
 * or branch that holds it.
 *
 * <p>Here and in the back ends, the lines of a small formula are tested for first, so that the
 * classes of the others are not loaded for it.
 */
public final class Outline {
  private static final int[] NOTHING = {};

  private final List<Line> lines;
  private final int[][] inputs;
  private final int[] scopes;
  private final int[] ends;
  private final BitSet reals = new BitSet();
  private final BitSet wholes = new BitSet();
  private final BitSet constants = new BitSet();
  private final BitSet variables = new BitSet();
  private final BitSet loops = new BitSet();

  public Outline(Step step) {
    lines = step.lines();
    inputs = new int[lines.size()][];
    scopes = new int[lines.size()];
    ends = new int[lines.size()];
    for (int i = 0, open = NONE; i < scopes.length; i++) {
      inputs[i] = inputsOf(lines.get(i));
      scopes[i] = open;
      if (!classifyCommon(i)) {
        open = classifyOther(i);
      }
    }
  }

  private boolean classifyCommon(int i) {
    Line line = lines.get(i);
    if (line instanceof Line.Compute compute) {
      setType(i, compute.op().instruction().isWhole());
    } else if (line instanceof Line.Load load) {
      setType(i, load.element() != Element.REAL);
    } else if (line instanceof Line.Constant) {
      setType(i, false);
      constants.set(i);
    } else {
      return line instanceof Line.Store || line instanceof Line.Clear;
    }
    return true;
  }

  /** Returns the scope of the next line. */
  private int classifyOther(int i) {
    Line line = lines.get(i);
    if (line instanceof Line.Whole) {
      setType(i, true);
      constants.set(i);
    } else if (line instanceof Line.Variable || line instanceof Line.Read) {
      setType(i, isWhole(inputs[i][0]));
      variables.set(i, line instanceof Line.Variable);
    } else if (line instanceof Line.Reduce reduce) {
      setType(i, reduce.reduction().isWhole());
    } else if (line instanceof Line.Dot) {
      setType(i, false);
    } else if (line instanceof Line.Loop) {
      setType(i, true);
      loops.set(i);
    } else if (line instanceof Line.End || line instanceof Line.Else) {
      ends[scopes[i]] = i;
      scopes[i] = scopes[scopes[i]];
    }
    return isLoop(i) || line instanceof Line.If || line instanceof Line.Else ? i : scopes[i];
  }

  private void setType(int line, boolean whole) {
    (whole ? wholes : reals).set(line);
  }

  /** The lines that a line names. Those of its addresses come last. */
  static int[] inputsOf(Line line) {
    if (line instanceof Line.Compute compute) {
      return compute.operands();
    } else if (line instanceof Line.Load load) {
      return with(load.at(), NOTHING);
    } else if (line instanceof Line.Store store) {
      return with(store.at(), store.value());
    } else if (line instanceof Line.Constant || line instanceof Line.Clear) {
      return NOTHING;
    } else if (line instanceof Line.AddTo add) {
      return with(add.at(), add.value());
    } else if (line instanceof Line.Variable variable) {
      return new int[] {variable.initial()};
    } else if (line instanceof Line.Read read) {
      return new int[] {read.variable()};
    } else if (line instanceof Line.Assign assign) {
      return new int[] {assign.variable(), assign.value()};
    } else if (line instanceof Line.Accumulate sum) {
      return new int[] {sum.variable(), sum.value()};
    } else if (line instanceof Line.Loop loop) {
      return new int[] {loop.from(), loop.to()};
    } else if (line instanceof Line.If branch) {
      return new int[] {branch.condition()};
    } else if (line instanceof Line.Break exit) {
      return new int[] {exit.condition()};
    } else if (line instanceof Line.Block block) {
      return new int[] {block.count()};
    } else if (line instanceof Line.Copy copy) {
      return with(copy.to(), with(copy.from(), copy.count()));
    } else if (line instanceof Line.Reduce reduce) {
      return with(reduce.from(), reduce.count());
    } else if (line instanceof Line.Dot dot) {
      return with(dot.rightFrom(), with(dot.leftFrom(), dot.count()));
    }
    return NOTHING;
  }

  private static int[] with(Address at, int... others) {
    if (at.isFixed()) {
      return others;
    }
    IntList all = new IntList();
    all.addAll(others);
    if (at.base() != NONE) {
      all.add(at.base());
    }
    if (at.index() != NONE) {
      all.add(at.index());
    }
    if (at.row() != null) {
      all.add(at.row().number());
    }
    return all.toArray();
  }

  public int size() {
    return scopes.length;
  }

  public Line line(int line) {
    return lines.get(line);
  }

  /** The lines that a line names, once for each time that it does. */
  public int[] inputs(int line) {
    return inputs[line];
  }

  /** Whether it is a value or a variable, of either type. */
  public boolean hasValue(int line) {
    return reals.get(line) || wholes.get(line);
  }

  public boolean isWhole(int line) {
    return wholes.get(line);
  }

  public boolean isConstant(int line) {
    return constants.get(line);
  }

  public boolean isVariable(int line) {
    return variables.get(line);
  }

  public boolean isLoop(int line) {
    return loops.get(line);
  }

  public boolean hasLoop() {
    return !loops.isEmpty();
  }

  /** The innermost Loop, If or Else that holds a line, or none. An End is outside what it ends. */
  public int scope(int line) {
    return scopes[line];
  }

  /** The Else or End that closes a Loop, If or Else. */
  public int end(int opening) {
    return ends[opening];
  }

  public boolean isInIndependentLoop(int line) {
    return scopes[line] != NONE
        && lines.get(scopes[line]) instanceof Line.Loop loop
        && loop.order() == Line.Order.INDEPENDENT;
  }
}
