package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.tree.Interrupts;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the routine of a Java method step by step. What it knows is a {@link Double} or a
 * {@link Long}; a subclass says what stands for the rest. Where that leaves a branch, a subscript
 * or the end of a loop open, it goes every way.
 */
public abstract class Walker {
  /** Says that loops with a stop have taken too many steps. */
  public static final class Endless extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final transient Place place;

    Endless(Place place) {
      super(null, null, false, false);
      this.place = place;
    }
  }

  private static final Object ZERO = 0.0;
  private static final Object WHOLE_ZERO = 0L;

  /** A command, with the operations that it is the first in its body to need. */
  private static final class Plan {
    final Command command;
    final int[] before;
    final List<List<Plan>> bodies = new ArrayList<>();
    final List<int[]> closings = new ArrayList<>();

    Plan(Command command, int[] before) {
      this.command = command;
      this.before = before;
    }
  }

  protected final Graph graph;

  private final Map<Storage, Object[]> memory = new HashMap<>();
  private final Object[] values;
  private final BitSet planned = new BitSet();

  /** The open conditions under which it is, each with whether it holds. */
  private final List<Map.Entry<Object, Boolean>> conditions = new ArrayList<>();

  private int openLoops;
  private long widenings;
  private long fuel;
  private long polls;

  /** Takes the most steps of loops that have a stop. */
  protected Walker(Graph graph, long fuel) {
    this.graph = graph;
    this.fuel = fuel;
    values = new Object[graph.size()];
  }

  /** An entry of an input, by its position in the array. None stands for any entry of data. */
  protected abstract Object input(Storage storage, int position);

  /** The result of a node, or for none of an addition, some of whose operands are not known. */
  protected abstract Object apply(int node, Object[] operands);

  /** What stands for either. If the first does, it has to be that very object. */
  protected abstract Object join(Object first, Object second);

  /** A whole number that is not known. */
  protected abstract Object unknown();

  protected Object choose(Object condition, Object then, Object otherwise) {
    return join(then, otherwise);
  }

  /** A number in place of a value, if it has one that may decide the way. */
  protected Object decide(Object value) {
    return value;
  }

  /** Whether the result of an operation on known numbers may stand for it. */
  protected boolean accepts(int node, Object[] operands, Object result) {
    return true;
  }

  /** Called for each addition to the {@link Failures}. */
  protected void fail(Object condition, Place place) {}

  /** Called with each entry of scratch memory that may be read. */
  protected Object read(Object entry) {
    return entry;
  }

  /** Called with each value that may be written. */
  protected void write(Storage storage, int position, Object value) {}

  public final void walk(List<Command> body) {
    run(plan(body, new IntList()));
  }

  /** The latest value of a leaf. */
  public final Object valueOf(int leaf) {
    return values[leaf];
  }

  protected final Object[] entriesOf(Storage storage) {
    Object[] entries = memory.get(storage);
    if (entries == null) {
      entries = new Object[lengthOf(storage)];
      Arrays.fill(entries, storage.isWhole() ? WHOLE_ZERO : ZERO);
      memory.put(storage, entries);
    }
    return entries;
  }

  private int lengthOf(Storage storage) {
    long length = 1;
    for (int dimension : storage.dimensions) {
      length *= graph.whole(dimension);
    }
    return Math.toIntExact(length);
  }

  private List<Plan> plan(List<Command> body, IntList claimed) {
    List<Plan> plans = new ArrayList<>();
    for (Command command : body) {
      int[] needs =
          command instanceof Loop loop
              ? IntList.joined(loop.initials(), new int[] {loop.range().to()})
              : command instanceof Branch branch
                  ? new int[] {branch.condition()}
                  : Commands.uses(command);
      Plan plan = new Plan(command, claim(needs, claimed));
      for (List<Command> inner : Commands.bodies(command)) {
        IntList inside = new IntList();
        plan.bodies.add(plan(inner, inside));
        plan.closings.add(claim(Commands.closing(command, plan.closings.size()), inside));
        while (!inside.isEmpty()) {
          planned.clear(inside.removeLast());
        }
      }
      plans.add(plan);
    }
    return plans;
  }

  private int[] claim(int[] roots, IntList claimed) {
    IntList order = Nodes.claim(graph, planned, roots);
    IntList operations = new IntList();
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      claimed.add(node);
      if (graph.isConstant(node)) {
        values[node] = graph.value(node);
      } else if (graph.isWholeConstant(node)) {
        values[node] = graph.whole(node);
      } else if (!graph.isLeaf(node)) {
        operations.add(node);
      }
    }
    return operations.toArray();
  }

  private void compute(int[] operations) {
    for (int node : operations) {
      Object[] operands = new Object[graph.arity(node)];
      boolean isKnown = true;
      for (int k = 0; k < operands.length; k++) {
        operands[k] = values[graph.operand(node, k)];
        operands[k] = graph.isWhole(node) ? decide(operands[k]) : operands[k];
        isKnown &= operands[k] instanceof Number;
      }
      Object result = isKnown ? Evaluation.of(graph.op(node), operands) : shortCut(node, operands);
      values[node] =
          result == null || (isKnown && !accepts(node, operands, result))
              ? apply(node, operands)
              : result;
    }
  }

  /** The result if the known operands decide it, or else null. */
  private @Nullable Object shortCut(int node, Object[] operands) {
    Instruction instruction = graph.instruction(node);
    if (instruction == Instruction.SELECT || instruction == Instruction.WHOLE_SELECT) {
      return operands[0] instanceof Double known ? operands[known != 0 ? 1 : 2] : null;
    }
    for (int k = 0;
        k < 2 && (instruction == Instruction.AND || instruction == Instruction.OR);
        k++) {
      if (operands[k] instanceof Double known) {
        return (known != 0) == (instruction == Instruction.OR) ? known : operands[1 - k];
      }
    }
    return null;
  }

  private void run(List<Plan> plans) {
    for (Plan plan : plans) {
      compute(plan.before);
      if (plan.command instanceof Allocate allocate) {
        // In an open loop, memory stands for that of every step.
        if (openLoops == 0) {
          memory.remove(allocate.storage());
        }
      } else if (plan.command instanceof Load load) {
        values[load.value()] = load(load.from());
      } else if (plan.command instanceof Store store) {
        store(store.to(), values[store.value()], false);
      } else if (plan.command instanceof AddTo add) {
        store(add.to(), values[add.value()], true);
      } else if (plan.command instanceof Loop loop) {
        loop(loop, plan);
      } else {
        branch((Branch) plan.command, plan);
      }
    }
  }

  /** The first entry that an access may reach and the one after the last. */
  private int[] reach(Access access) {
    int length = lengthOf(access.storage());
    long position = 0;
    for (int i = 0; i < access.subscripts().length; i++) {
      if (!(values[access.subscripts()[i]] instanceof Long subscript)) {
        unknown();
        return new int[] {0, length};
      }
      position = position * graph.whole(access.storage().dimensions[i]) + subscript;
    }
    boolean exists = position >= 0 && position < length;
    return exists ? new int[] {(int) position, (int) position + 1} : new int[2];
  }

  private Object load(Access from) {
    Storage storage = from.storage();
    Object zero = storage.isWhole() ? WHOLE_ZERO : ZERO;
    Object guard = from.guard() == NONE ? null : decide(values[from.guard()]);
    int[] reach = ZERO.equals(guard) ? new int[2] : reach(from);
    if (storage.kind != Storage.Kind.VIEW && storage.isInput() && reach[1] - reach[0] > 1) {
      return input(storage, NONE);
    }
    Object value = zero;
    for (int i = reach[0]; i < reach[1]; i++) {
      Object entry = storage.isInput() ? input(storage, i) : read(entriesOf(storage)[i]);
      value = i == reach[0] ? entry : join(value, entry);
    }
    return guard == null || guard instanceof Number ? value : choose(guard, value, zero);
  }

  private void store(Access to, Object value, boolean adds) {
    if (Failures.isCell(to.storage())) {
      fail(underConditions(decide(value), ZERO), to.place());
      return;
    }
    int[] reach = reach(to);
    Object[] entries = entriesOf(to.storage());
    for (int i = reach[0]; i < reach[1]; i++) {
      Object next = underConditions(adds ? add(read(entries[i]), value) : value, entries[i]);
      write(to.storage(), i, adds ? ZERO : value);
      if (openLoops == 0 && reach[1] - reach[0] == 1) {
        entries[i] = next;
      } else if (!covers(entries[i], next)) {
        entries[i] = join(entries[i], next);
        widenings++;
      }
    }
  }

  private Object underConditions(Object value, Object otherwise) {
    Object result = value;
    for (Map.Entry<Object, Boolean> condition : conditions) {
      if (!result.equals(otherwise)) {
        result =
            condition.getValue()
                ? choose(condition.getKey(), result, otherwise)
                : choose(condition.getKey(), otherwise, result);
      }
    }
    return result;
  }

  private Object add(Object a, Object b) {
    return a instanceof Double x && b instanceof Double y
        ? (Object) (x + y)
        : apply(NONE, new Object[] {a, b});
  }

  private boolean covers(Object value, Object other) {
    return value.equals(other) || join(value, other).equals(value);
  }

  private void branch(Branch branch, Plan plan) {
    Object condition = decide(values[branch.condition()]);
    Object[][] yielded = new Object[2][];
    for (int arm = 0; arm < 2; arm++) {
      if (!(condition instanceof Double known)) {
        conditions.add(Map.entry(condition, arm == 0));
        yielded[arm] = runBody(plan, arm);
        conditions.remove(conditions.size() - 1);
      } else if ((known != 0) == (arm == 0)) {
        Arrays.fill(yielded, runBody(plan, arm));
      }
    }
    for (int i = 0; i < branch.merges().size(); i++) {
      values[branch.merges().get(i).result()] =
          yielded[0][i].equals(yielded[1][i])
              ? yielded[0][i]
              : choose(condition, yielded[0][i], yielded[1][i]);
    }
  }

  private Object[] runBody(Plan plan, int body) {
    Interrupts.poll(polls++);
    run(plan.bodies.get(body));
    compute(plan.closings.get(body));
    return valuesOf(Commands.yielded(plan.command, body));
  }

  private Object[] valuesOf(int[] nodes) {
    Object[] found = new Object[nodes.length];
    for (int i = 0; i < found.length; i++) {
      found[i] = values[nodes[i]];
    }
    return found;
  }

  /** Its loops start from zero. */
  private void loop(Loop loop, Plan plan) {
    Range range = loop.range();
    Object[] state = valuesOf(loop.initials());
    boolean isOpen = !(values[range.to()] instanceof Long);
    for (long step = 0; !isOpen && step < (Long) values[range.to()]; step++) {
      state = step(loop, plan, step, state);
      if (range.stops()) {
        Object stop = decide(values[range.stop()]);
        isOpen = !(stop instanceof Double);
        if (!isOpen && !ZERO.equals(stop)) {
          break;
        }
        if (--fuel < 0) {
          throw new Endless(range.place());
        }
      }
    }
    if (isOpen) {
      settle(loop, plan, state);
    }
    int[] results = Commands.results(loop);
    for (int i = 0; i < results.length; i++) {
      values[results[i]] = state[i];
    }
  }

  private Object[] step(Loop loop, Plan plan, Object index, Object[] state) {
    int sums = loop.sums().size();
    values[loop.index()] = index;
    for (int i = sums; i < state.length; i++) {
      values[loop.carries().get(i - sums).current()] = state[i];
    }
    Object[] next = runBody(plan, 0);
    for (int i = 0; i < sums; i++) {
      next[i] = add(state[i], next[i]);
    }
    return next;
  }

  /** Widens a loop's state and all memory, until they cover any number of further steps. */
  private void settle(Loop loop, Plan plan, Object[] state) {
    openLoops++;
    for (long before = -1, own = 0; before != widenings + own; ) {
      before = widenings + own;
      Object[] next = step(loop, plan, unknown(), state);
      for (int i = 0; i < state.length; i++) {
        own += covers(state[i], next[i]) ? 0 : 1;
        state[i] = state[i].equals(next[i]) ? state[i] : join(state[i], next[i]);
      }
    }
    openLoops--;
  }
}
