package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Block;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Copy;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Reduce;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Copies commands with some of their nodes replaced, and all that depends on those rebuilt. */
public class Rewriter {
  protected final Values values;
  protected final Graph graph;

  private final Map<Integer, Integer> replaced = new HashMap<>();
  private final boolean renames;

  /** If it {@code renames}, each leaf that a copied command defines is a new one. */
  public Rewriter(Values values, boolean renames) {
    this.values = values;
    this.renames = renames;
    graph = values.graph;
  }

  public final void replace(int node, int by) {
    replaced.put(node, by);
  }

  /** What stands for a node, or none if it is to be rebuilt from its operands. */
  protected int intercept(int node) {
    return NONE;
  }

  /** None stays none. */
  public final int node(int root) {
    IntList path = new IntList();
    enter(root, path);
    while (!path.isEmpty()) {
      int next = path.last();
      int node = path.get(path.size() - 2);
      if (next < graph.arity(node)) {
        path.set(path.size() - 1, next + 1);
        enter(graph.operand(node, next), path);
      } else {
        path.truncate(path.size() - 2);
        replace(node, rebuild(node));
      }
    }
    return replaced.getOrDefault(root, NONE);
  }

  private void enter(int node, IntList path) {
    if (node == NONE || replaced.containsKey(node)) {
      return;
    }
    int other = intercept(node);
    if (other != NONE) {
      replace(node, other);
    } else {
      path.add(node);
      path.add(0);
    }
  }

  private int rebuild(int node) {
    int[] operands = graph.operands(node);
    boolean changed = false;
    for (int k = 0; k < operands.length; k++) {
      int other = Objects.requireNonNull(replaced.get(operands[k]));
      changed |= other != operands[k];
      operands[k] = other;
    }
    if (!changed) {
      return node;
    }
    // Only a condition that has become known is simplified, so that no bit can change.
    Instruction instruction = graph.instruction(node);
    boolean chooses = instruction == Instruction.SELECT || instruction == Instruction.WHOLE_SELECT;
    if (chooses && graph.isConstant(operands[0])) {
      return operands[graph.value(operands[0]) != 0 ? 1 : 2];
    }
    return instruction == Instruction.AND
            || instruction == Instruction.OR
            || instruction == Instruction.NOT
        ? values.builder.apply(graph.op(node), operands)
        : graph.add(graph.op(node), operands);
  }

  /** The leaf that the copy of a command defines in place of this one. */
  protected int define(int leaf) {
    if (!renames) {
      return leaf;
    }
    int fresh = values.newLike(leaf);
    replace(leaf, fresh);
    return fresh;
  }

  public Storage storage(Storage storage) {
    return storage;
  }

  public Access access(Access access) {
    int[] subscripts = access.subscripts().clone();
    for (int i = 0; i < subscripts.length; i++) {
      subscripts[i] = node(subscripts[i]);
    }
    return new Access(storage(access.storage()), subscripts, node(access.guard()), access.place());
  }

  public List<Command> body(List<Command> body) {
    List<Command> copy = new ArrayList<>(body.size());
    for (Command command : body) {
      copy(command, copy);
    }
    return copy;
  }

  /** Adds what stands for a command to a body. */
  protected void copy(Command command, List<Command> into) {
    if (command instanceof Loop loop) {
      into.add(loop(loop));
    } else if (command instanceof Branch branch) {
      branch(branch, into);
    } else {
      into.add(simple(command));
    }
  }

  private Command simple(Command command) {
    if (command instanceof Allocate allocate) {
      return new Allocate(storage(allocate.storage()), allocate.zeroed());
    } else if (command instanceof Load load) {
      Access from = access(load.from());
      return new Load(define(load.value()), from);
    } else if (command instanceof Store store) {
      return new Store(access(store.to()), node(store.value()));
    } else if (command instanceof AddTo add) {
      return new AddTo(access(add.to()), node(add.value()));
    } else if (command instanceof Reduce reduce) {
      Access from = access(reduce.from());
      Access times = reduce.times() == null ? null : access(reduce.times());
      return new Reduce(
          define(reduce.value()), reduce.reduction(), from, times, node(reduce.count()));
    } else if (command instanceof Copy copy) {
      return new Copy(access(copy.from()), access(copy.to()), node(copy.count()));
    }
    Block block = (Block) command;
    List<Storage> arguments = new ArrayList<>();
    for (Storage argument : block.arguments()) {
      arguments.add(storage(argument));
    }
    return new Block(block.op(), arguments, storage(block.result()), node(block.count()));
  }

  public Loop loop(Loop loop) {
    Range range = loop.range();
    range = range.over(define(range.index()), node(range.from()), node(range.to()));
    int[] currents = new int[loop.carries().size()];
    for (int i = 0; i < currents.length; i++) {
      currents[i] = define(loop.carries().get(i).current());
    }
    List<Command> body = inside(loop, 0);
    List<Sum> sums = new ArrayList<>();
    for (Sum sum : loop.sums()) {
      sums.add(new Sum(define(sum.result()), node(sum.initial()), node(sum.term()), sum.isValue()));
    }
    List<Carry> carries = new ArrayList<>();
    for (int i = 0; i < currents.length; i++) {
      Carry carry = loop.carries().get(i);
      carries.add(
          new Carry(
              define(carry.result()), node(carry.initial()), currents[i], node(carry.next())));
    }
    return new Loop(range.stops() ? range.until(node(range.stop())) : range, body, sums, carries);
  }

  /** Copies one of the bodies inside a command. */
  protected List<Command> inside(Command command, int body) {
    return body(Commands.bodies(command).get(body));
  }

  private void branch(Branch branch, List<Command> into) {
    int condition = node(branch.condition());
    if (renames && graph.isConstant(condition)) {
      boolean holds = graph.value(condition) != 0;
      into.addAll(inside(branch, holds ? 0 : 1));
      for (Merge merge : branch.merges()) {
        replace(merge.result(), node(holds ? merge.then() : merge.otherwise()));
      }
      return;
    }
    List<Command> then = inside(branch, 0);
    List<Command> otherwise = inside(branch, 1);
    List<Merge> merges = new ArrayList<>();
    for (Merge merge : branch.merges()) {
      merges.add(new Merge(define(merge.result()), node(merge.then()), node(merge.otherwise())));
    }
    into.add(new Branch(condition, then, otherwise, merges, branch.label(), branch.place()));
  }
}
