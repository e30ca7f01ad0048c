package io.github.dualjit.program;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Holds steps to those rules of {@link Line} that can be checked without running them. */
public final class ProgramVerifier {
  private final List<Step> steps;
  private final Set<Step> called = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Integer, Element> elements = new HashMap<>();
  private int step;
  private int at;

  private ProgramVerifier(List<Step> steps) {
    this.steps = new ArrayList<>(steps);
    elements.put(Program.SCALARS, Element.REAL);
    elements.put(Program.WHOLES, Element.LONG);
  }

  /**
   * Returns true, so that it can be asserted.
   *
   * @throws IllegalStateException naming the first fault, with steps numbered as they are printed
   */
  public static boolean verify(List<Step> steps) {
    ProgramVerifier verifier = new ProgramVerifier(steps);
    for (; verifier.step < verifier.steps.size(); verifier.step++) {
      verifier.checkStep(verifier.steps.get(verifier.step));
    }
    return true;
  }

  private void checkStep(Step current) {
    checkOrder(current.lines());
    Outline outline = new Outline(current);
    for (at = 0; at < outline.size(); at++) {
      checkNames(outline);
      checkTypes(outline);
      checkArrays(outline.line(at));
      if (outline.isInIndependentLoop(at)) {
        checkIndependent(outline);
      }
    }
  }

  private void checkOrder(List<Line> lines) {
    IntList open = new IntList();
    for (at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      for (int input : Outline.inputsOf(line)) {
        require(input >= 0 && input < at, "it names a line that does not precede it");
      }
      if (line instanceof Line.Break) {
        require(
            !open.isEmpty()
                && lines.get(open.last()) instanceof Line.Loop
                && at + 1 < lines.size()
                && lines.get(at + 1) instanceof Line.End,
            "it does not end a loop");
      }
      if (line instanceof Line.Else || line instanceof Line.End) {
        require(!open.isEmpty(), "nothing is open");
        Line opening = lines.get(open.removeLast());
        require(line instanceof Line.End || opening instanceof Line.If, "no If is open");
      }
      if (line instanceof Line.Loop || line instanceof Line.If || line instanceof Line.Else) {
        open.add(at);
      }
    }
    at = open.isEmpty() ? at : open.last();
    require(open.isEmpty(), "it has no End");
  }

  private void checkNames(Outline outline) {
    Line line = outline.line(at);
    boolean namesVariable =
        line instanceof Line.Read || line instanceof Line.Assign || line instanceof Line.Accumulate;
    int[] inputs = outline.inputs(at);
    for (int k = 0; k < inputs.length; k++) {
      int scope = outline.isLoop(inputs[k]) ? inputs[k] : outline.scope(inputs[k]);
      require(outline.hasValue(inputs[k]), "it names a line that has no value");
      require(scope == NONE || at < outline.end(scope), "it names a line that is out of scope");
      boolean due = namesVariable && k == 0;
      require(
          outline.isVariable(inputs[k]) == due,
          due ? "it needs a variable" : "it takes a variable for a value");
    }
  }

  private void checkTypes(Outline outline) {
    Line line = outline.line(at);
    int[] inputs = outline.inputs(at);
    if (line instanceof Line.Compute compute) {
      checkOperation(compute.op(), inputs.length);
    }
    for (int k = 0; k < inputs.length; k++) {
      boolean whole = takesWhole(outline, k);
      require(
          outline.isWhole(inputs[k]) == whole,
          whole ? "it takes a real for a whole number" : "it takes a whole number for a real");
      if (line instanceof Line.Loop && outline.line(inputs[k]) instanceof Line.Whole bound) {
        require(bound.value() == (int) bound.value(), "a bound does not fit an int");
      }
    }
  }

  private void checkOperation(Op op, int operands) {
    Instruction instruction = op.instruction();
    require(
        op.arity() > 0 && instruction != Instruction.REWRITTEN, "no back end has this operation");
    require(op.arity() == operands, "it has the wrong number of operands");
  }

  private boolean takesWhole(Outline outline, int k) {
    Line line = outline.line(at);
    if (line instanceof Line.Compute compute) {
      return compute.op().instruction().takesWhole(k);
    } else if (line instanceof Line.Store store) {
      return k > 0 || store.element() != Element.REAL;
    } else if (line instanceof Line.AddTo) {
      return k > 0;
    } else if (line instanceof Line.Variable
        || line instanceof Line.Read
        || line instanceof Line.Assign) {
      return outline.isWhole(outline.inputs(at)[0]);
    }
    return !(line instanceof Line.If
        || line instanceof Line.Break
        || line instanceof Line.Accumulate);
  }

  private void checkArrays(Line line) {
    if (line instanceof Line.Load load) {
      checkElement(load.array(), load.element(), load.at());
    } else if (line instanceof Line.Store store) {
      checkElement(store.array(), store.element(), store.at());
    } else if (line instanceof Line.AddTo add) {
      checkElement(add.array(), Element.REAL, add.at());
    } else if (line instanceof Line.Clear clear) {
      checkArray(clear.array(), Element.REAL);
    } else if (line instanceof Line.Copy copy) {
      checkElement(copy.source(), Element.REAL, copy.from());
      checkElement(copy.target(), Element.REAL, copy.to());
    } else if (line instanceof Line.Reduce reduce) {
      checkElement(reduce.array(), Element.REAL, reduce.from());
    } else if (line instanceof Line.Dot dot) {
      checkElement(dot.left(), Element.REAL, dot.leftFrom());
      checkElement(dot.right(), Element.REAL, dot.rightFrom());
    } else if (line instanceof Line.Block block) {
      require(block.op().blockOwner() != null, "the operation has no whole-block form");
      checkOperation(block.op(), block.arguments().length);
      checkArray(block.result(), Element.REAL);
      for (int argument : block.arguments()) {
        checkArray(argument, Element.REAL);
        require(argument != block.result(), "its result is one of its arguments");
      }
    } else if (line instanceof Line.Call call) {
      require(called.add(call.step()), "another line calls the same step");
      steps.add(call.step());
    }
  }

  private void checkElement(int array, Element element, Address address) {
    checkArray(array, element);
    require(!address.isFixed() || address.offset() >= 0, "its index is negative");
  }

  private void checkArray(int array, Element element) {
    require(
        array >= 0 && array != Program.REGISTERS && array != Program.BLOCK_WORK,
        "that is no array of numbers");
    Element known = elements.putIfAbsent(array, element);
    require(known == null || known == element, "the array holds another type");
  }

  private void checkIndependent(Outline outline) {
    Line line = outline.line(at);
    require(
        outline.isConstant(at)
            || line instanceof Line.Compute
            || line instanceof Line.Load
            || line instanceof Line.Store
            || line instanceof Line.AddTo
            || line instanceof Line.Accumulate,
        "an independent loop cannot hold it");
    if (!(line instanceof Line.Load load)) {
      return;
    }
    int loop = outline.scope(at);
    for (int i = loop + 1; i < outline.end(loop); i++) {
      Address written =
          outline.line(i) instanceof Line.Store store && store.array() == load.array()
              ? store.at()
              : outline.line(i) instanceof Line.AddTo add && add.array() == load.array()
                  ? add.at()
                  : null;
      require(
          written == null || !reaches(outline, written, i < at, load.at()),
          "it loads what its independent loop has written");
    }
  }

  /** Whether the load surely sees the write, if the loop runs for at least two indices. */
  private boolean reaches(Outline outline, Address written, boolean writtenFirst, Address loaded) {
    int loop = outline.scope(at);
    if (written.base() != loaded.base()
        || written.index() != loaded.index()
        || written.stride() != loaded.stride()
        || !Objects.equals(written.row(), loaded.row())) {
      return false;
    }
    long gap = (long) written.offset() - loaded.offset();
    if (gap == 0 && writtenFirst) {
      return true;
    }
    if (loaded.base() > loop || loaded.index() > loop) {
      return false;
    }
    long stride = (loaded.base() == loop ? 1L : 0) + (loaded.index() == loop ? loaded.stride() : 0);
    int[] bounds = outline.inputs(loop);
    long count =
        outline.line(bounds[0]) instanceof Line.Whole from
                && outline.line(bounds[1]) instanceof Line.Whole to
            ? to.value() - from.value()
            : 2;
    return stride == 0
        ? gap == 0 && count > 1
        : gap % stride == 0 && gap / stride > 0 && gap / stride < count;
  }

  private void require(boolean holds, String fault) {
    if (!holds) {
      String line = ProgramPrinter.print(steps.get(step).lines().get(at));
      throw new IllegalStateException(
          "step " + step + ", line " + at + " (" + line + "): " + fault);
    }
  }
}
