package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Ops;
import io.github.dualjit.program.Line.Order;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in registers the few neighbouring entries that an innermost loop slides over, such as
 * {@code h[t-1]} and {@code h[t]}. Each is then loaded once and stored once. The operations on it
 * keep their order, so no bit changes.
 */
public final class Windows {
  private static final int WIDEST = 4;
  private static final int MOST_REGISTERS = 12;

  /** Accesses that differ only by constants in one subscript, which follows the index. */
  private static final class Window {
    final Access first;
    final int dimension;
    long low;
    long high;
    int accesses;
    boolean isAddedInto;
    int[] entering = {};
    int[] cells = {};

    Window(Access first, int dimension) {
      this.first = first;
      this.dimension = dimension;
    }

    int span() {
      return (int) (high - low);
    }
  }

  private final Values values;
  private final Graph graph;
  private final Wholes wholes;
  private final Loop loop;
  private final Variation inside;
  private final List<Window> windows = new ArrayList<>();
  private final IdentityHashMap<Access, Window> windowOf = new IdentityHashMap<>();

  private Windows(Values values, Loop loop) {
    this.values = values;
    this.loop = loop;
    graph = values.graph;
    wholes = values.wholes;
    inside = new Variation(graph, List.of(loop));
  }

  public static Routine of(Routine routine) {
    LoopPass pass =
        new LoopPass() {
          @Override
          void loop(Loop loop, List<Command> into) {
            if (isStraight(loop) && loop.range().order() != Order.INDEPENDENT) {
              new Windows(routine.values(), loop).slide(into);
            } else {
              into.add(descend(loop));
            }
          }
        };
    return routine.with(pass.body(routine.body()));
  }

  /** Whether a loop holds nothing but loads, stores and additions. */
  static boolean isStraight(Loop loop) {
    boolean straight = !loop.range().stops();
    for (Command command : loop.body()) {
      straight &= command instanceof Load || command instanceof Store || command instanceof AddTo;
    }
    return straight;
  }

  private static Access accessOf(Command command) {
    return Objects.requireNonNull(Commands.entry(command));
  }

  private void find() {
    Map<Storage, List<Command>> byArray = new LinkedHashMap<>();
    for (Command command : loop.body()) {
      Storage array = accessOf(command).storage();
      byArray.putIfAbsent(array, new ArrayList<>());
      byArray.get(array).add(command);
    }
    int registers = 0;
    for (Map.Entry<Storage, List<Command>> array : byArray.entrySet()) {
      for (Window window :
          array.getKey().isWhole() ? List.<Window>of() : windowsOf(array.getValue())) {
        if (window.accesses > 1
            && window.high - window.low <= WIDEST
            && registers + window.span() <= MOST_REGISTERS) {
          registers += window.span();
          windows.add(window);
        }
      }
    }
  }

  /** The windows on one array, or none if a write could reach into another's. */
  private List<Window> windowsOf(List<Command> commands) {
    List<Window> found = new ArrayList<>();
    boolean isWritten = false;
    boolean hasOthers = false;
    for (Command command : commands) {
      Access access = accessOf(command);
      isWritten |= !(command instanceof Load);
      Window window = windowFor(access, found);
      hasOthers |= window == null;
      if (window != null) {
        windowOf.put(access, window);
        window.low = Math.min(window.low, offset(access, window));
        window.high = Math.max(window.high, offset(access, window));
        window.accesses++;
        window.isAddedInto |= command instanceof AddTo;
      }
    }
    for (int i = 0; i < found.size(); i++) {
      for (int j = 0; j < i; j++) {
        hasOthers |= !Footprint.areApart(found.get(i).first, found.get(j).first, graph, inside);
      }
    }
    return isWritten && hasOthers ? List.of() : found;
  }

  private @Nullable Window windowFor(Access access, List<Window> found) {
    int[] subscripts = access.subscripts();
    int dimension = NONE;
    for (int i = 0; i < subscripts.length; i++) {
      if (inside.varies(subscripts[i])) {
        if (dimension != NONE
            || Affine.of(graph, subscripts[i]).stride(loop.index(), inside) != 1) {
          return null;
        }
        dimension = i;
      }
    }
    for (Window window : found) {
      boolean fits = window.dimension == dimension;
      for (int i = 0; fits && i < subscripts.length; i++) {
        Affine gap = Affine.difference(graph, subscripts[i], window.first.subscripts()[i]);
        fits = gap.isConstant() && (i == dimension || gap.constant() == 0);
      }
      if (fits) {
        return window;
      }
    }
    if (dimension == NONE || found.size() > MOST_REGISTERS) {
      return null;
    }
    found.add(new Window(access, dimension));
    return found.get(found.size() - 1);
  }

  private long offset(Access access, Window window) {
    int i = window.dimension;
    return Affine.difference(graph, access.subscripts()[i], window.first.subscripts()[i])
        .constant();
  }

  /** Cells are numbered from the one that is next to leave the window. */
  private int cellOf(Access access, Window window) {
    long offset = offset(access, window);
    return (int) (loop.range().descends() ? window.high - offset : offset - window.low);
  }

  private Access entry(Window window, int cell, int index) {
    long offset = loop.range().descends() ? window.high - cell : window.low + cell;
    int[] subscripts = window.first.subscripts().clone();
    int rest = Affine.of(graph, subscripts[window.dimension]).without(loop.index(), 1, wholes);
    subscripts[window.dimension] = wholes.add(wholes.plus(rest, offset), index);
    return window.first.at(subscripts);
  }

  private void slide(List<Command> into) {
    find();
    if (windows.isEmpty()) {
      into.add(loop);
      return;
    }
    for (Window window : windows) {
      window.entering = new int[window.span()];
      for (int cell = 0; cell < window.span(); cell++) {
        window.entering[cell] = values.newReal();
      }
      window.cells = Arrays.copyOf(window.entering, window.span() + 1);
      window.cells[window.span()] = NONE;
    }
    Rewriter rewriter = new Rewriter(values, false);
    List<Command> body = new ArrayList<>();
    for (Command command : loop.body()) {
      Window window = windowOf.get(accessOf(command));
      if (window != null && windows.contains(window)) {
        apply(command, window, rewriter, body);
      } else {
        body.addAll(rewriter.body(List.of(command)));
      }
    }
    Loop slid = rewriter.loop(loop.with(List.of()));
    close(new Loop(slid.range(), body, slid.sums(), new ArrayList<>(slid.carries())), into);
  }

  private void apply(Command command, Window window, Rewriter rewriter, List<Command> body) {
    int cell = cellOf(accessOf(command), window);
    if (command instanceof Store store) {
      window.cells[cell] = rewriter.node(store.value());
      if (!window.isAddedInto) {
        body.add(new Store(store.to(), window.cells[cell]));
      }
      return;
    }
    if (window.cells[cell] == NONE) {
      window.cells[cell] = values.load(entry(window, cell, loop.index()), body);
    }
    if (command instanceof AddTo add) {
      window.cells[cell] =
          values.builder.apply(Ops.ADD, window.cells[cell], rewriter.node(add.value()));
    } else {
      rewriter.replace(((Load) command).value(), window.cells[cell]);
    }
  }

  /** Fills the windows before the loop, moves them on after each step, and empties them. */
  private void close(Loop slid, List<Command> into) {
    Range range = loop.range();
    int runs = wholes.less(range.from(), range.to());
    int first = range.descends() ? wholes.plus(range.to(), -1) : range.from();
    int last = range.descends() ? range.from() : wholes.plus(range.to(), -1);
    List<Command> emptying = new ArrayList<>();
    for (Window window : windows) {
      if (window.isAddedInto) {
        slid.body().add(new Store(entry(window, 0, loop.index()), window.cells[0]));
      }
      for (int cell = 0; cell < window.span(); cell++) {
        int initial = values.load(entry(window, cell, first).guardedBy(runs), into);
        Carry carry =
            new Carry(values.newReal(), initial, window.entering[cell], window.cells[cell + 1]);
        slid.carries().add(carry);
        if (window.isAddedInto) {
          emptying.add(new Store(entry(window, cell + 1, last), carry.result()));
        }
      }
    }
    into.add(slid);
    if (!emptying.isEmpty()) {
      into.add(values.branch(runs, emptying, List.of(), List.of()));
    }
  }
}
