package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.program.Line.Order;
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
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Lists a routine, with each node written where it is first needed. */
public final class RoutinePrinter {
  private final Graph graph;
  private final Values values;
  private final StringBuilder text = new StringBuilder();
  private final Map<Integer, String> names = new HashMap<>();
  private final IntList shown = new IntList();
  private final BitSet isShown = new BitSet();
  private int depth;

  private RoutinePrinter(Routine routine) {
    values = routine.values();
    graph = values.graph;
  }

  public static String print(Routine routine) {
    RoutinePrinter printer = new RoutinePrinter(routine);
    printer.body(routine.body());
    return printer.text.toString();
  }

  private void body(List<Command> body) {
    for (Command command : body) {
      if (command instanceof Loop loop) {
        loop(loop);
      } else if (command instanceof Branch branch) {
        branch(branch);
      } else {
        line(simple(command));
      }
    }
  }

  private String simple(Command command) {
    if (command instanceof Allocate allocate) {
      return (allocate.zeroed() ? "zeros " : "array ") + allocate.storage();
    } else if (command instanceof Load load) {
      return assign(load.value(), entry(load.from()));
    } else if (command instanceof Store store) {
      return entry(store.to()) + " = " + value(store.value());
    } else if (command instanceof AddTo add) {
      return entry(add.to()) + " += " + value(add.value());
    } else if (command instanceof Reduce reduce) {
      String name = reduce.reduction().name().toLowerCase(Locale.ROOT);
      String terms =
          entry(reduce.from()) + (reduce.times() == null ? "" : " times " + entry(reduce.times()));
      return assign(reduce.value(), name + " of " + value(reduce.count()) + " from " + terms);
    } else if (command instanceof Copy copy) {
      return "copy "
          + value(copy.count())
          + " from "
          + entry(copy.from())
          + " to "
          + entry(copy.to());
    }
    Block block = (Block) command;
    return block.result()
        + " = "
        + block.op()
        + " of "
        + value(block.count())
        + " from "
        + block.arguments();
  }

  private void loop(Loop loop) {
    for (Sum sum : loop.sums()) {
      line(assign(sum.result(), value(sum.initial())));
    }
    for (Carry carry : loop.carries()) {
      line(assign(carry.current(), value(carry.initial())));
      names.put(carry.result(), name(carry.current()));
    }
    Range range = loop.range();
    String bounds = value(range.from()) + " until " + value(range.to());
    String order =
        range.order() == Order.ASCENDING
            ? ""
            : ", " + range.order().name().toLowerCase(Locale.ROOT);
    line("for " + name(loop.index()) + " from " + bounds + order);
    int outside = open(loop.body());
    for (Sum sum : loop.sums()) {
      line(name(sum.result()) + " += " + value(sum.term()));
    }
    for (Carry carry : loop.carries()) {
      line("next " + assign(carry.current(), value(carry.next())));
    }
    if (range.stops()) {
      line("stop if " + value(range.stop()));
    }
    close(outside, "end");
  }

  private void branch(Branch branch) {
    line("if " + value(branch.condition()));
    int outside = open(branch.then());
    for (Merge merge : branch.merges()) {
      line(assign(merge.result(), value(merge.then())));
    }
    close(outside, "else");
    open(branch.otherwise());
    for (Merge merge : branch.merges()) {
      line(assign(merge.result(), value(merge.otherwise())));
    }
    close(outside, "end");
  }

  private int open(List<Command> body) {
    int outside = shown.size();
    depth++;
    body(body);
    return outside;
  }

  private void close(int outside, String word) {
    while (shown.size() > outside) {
      isShown.clear(shown.removeLast());
    }
    depth--;
    line(word);
  }

  private String assign(int leaf, String value) {
    return name(leaf) + " = " + value;
  }

  private String entry(Access access) {
    List<String> subscripts = new ArrayList<>();
    for (int subscript : access.subscripts()) {
      subscripts.add(value(subscript));
    }
    return access.storage()
        + (subscripts.isEmpty() ? "" : subscripts.toString())
        + (access.guard() == NONE ? "" : " if " + value(access.guard()));
  }

  /** A node's name, after lines for whatever of it has not been shown. */
  private String value(int root) {
    IntList order = Nodes.order(graph, isShown, root);
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (!graph.isLeaf(node)) {
        line(assign(node, operation(node)));
      }
      isShown.set(node);
      shown.add(node);
    }
    return name(root);
  }

  private String operation(int node) {
    List<String> operands = new ArrayList<>();
    for (int operand : graph.operands(node)) {
      operands.add(name(operand));
    }
    String name = graph.op(node).name();
    return operands.size() == 2 && !Character.isLetter(name.charAt(0))
        ? String.join(" " + name + " ", operands)
        : name + "(" + String.join(", ", operands) + ")";
  }

  private String name(int node) {
    if (graph.isConstant(node)) {
      return Double.toString(graph.value(node));
    }
    if (graph.isWholeConstant(node)) {
      return Long.toString(graph.whole(node));
    }
    if (graph.isInput(node)
        && graph.port(node) == Port.SIZE
        && values.sizes().get(graph.position(node)) instanceof Size.Named named) {
      return named.name();
    }
    names.putIfAbsent(node, (graph.isWhole(node) ? "i" : "v") + names.size());
    return Objects.requireNonNull(names.get(node));
  }

  private void line(String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }
}
