package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** Makes and takes apart the values that differ from path to path. */
final class Choices {
  /** A number with more alternatives than this becomes a node. */
  private static final int MOST_NUMBERS = 4;

  private final Guards guards;
  private final Emitter emitter;
  private final Graph graph;

  Choices(Guards guards, Emitter emitter) {
    this.guards = guards;
    this.emitter = emitter;
    graph = emitter.values.graph;
  }

  static Val.Choice alternatives(Val value) {
    return value instanceof Val.Choice choice
        ? choice
        : new Val.Choice(new int[] {Guards.ALWAYS}, new Val[] {value});
  }

  Val choose(int guard, Val then, Val otherwise) {
    if (guard <= Guards.ALWAYS || Val.same(then, otherwise)) {
      return guard == Guards.NEVER ? otherwise : then;
    }
    IntList conditions = new IntList();
    List<Val> values = new ArrayList<>();
    add(then, guard, conditions, values);
    add(otherwise, guards.not(guard), conditions, values);
    if (values.size() > MOST_NUMBERS && Val.isNumber(then)) {
      int chosen =
          emitter.choose(guards.node(guard), node(then, guard), node(otherwise, guards.not(guard)));
      return valueOf(chosen);
    }
    return values.size() == 1
        ? values.get(0)
        : new Val.Choice(conditions.toArray(), values.toArray(new Val[0]));
  }

  private void add(Val value, int guard, IntList conditions, List<Val> values) {
    Val.Choice choice = alternatives(value);
    for (int i = 0; i < choice.values().length; i++) {
      int condition = guards.and(guard, choice.guards()[i]);
      int known = 0;
      while (known < values.size() && !Val.same(values.get(known), choice.values()[i])) {
        known++;
      }
      if (known < values.size()) {
        conditions.set(known, guards.or(conditions.get(known), condition));
      } else if (condition != Guards.NEVER) {
        conditions.add(condition);
        values.add(choice.values()[i]);
      }
    }
  }

  /** A value without the alternatives that the path rules out. */
  Val resolve(Val value) {
    return value instanceof Val.Choice ? each(value, alternative -> alternative) : value;
  }

  /**
   * Does something for each alternative that the path allows, under its guard, and gives the choice
   * of the results. An alternative may end in a throw.
   */
  Val each(Val value, UnaryOperator<Val> action) {
    if (!(value instanceof Val.Choice choice)) {
      return action.apply(value);
    }
    int entry = emitter.guard;
    Val result = null;
    int reached = Guards.NEVER;
    for (int i = 0; i < choice.values().length; i++) {
      int guard = guards.and(entry, choice.guards()[i]);
      if (guard == Guards.NEVER) {
        continue;
      }
      emitter.guard = guard;
      try {
        Val own = action.apply(choice.values()[i]);
        reached = guards.or(reached, guard);
        result = result == null ? own : choose(guards.given(guard, reached), own, result);
      } catch (PathEnd end) {
        // It has failed, so any result will do.
      } finally {
        emitter.guard = entry;
      }
    }
    if (result == null) {
      throw PathEnd.INSTANCE;
    }
    return result;
  }

  /** The guard that a test holds of a value, given the guard for each alternative. */
  int test(Val value, ToIntFunction<Val> test) {
    if (!(value instanceof Val.Choice choice)) {
      return test.applyAsInt(value);
    }
    int holds = Guards.NEVER;
    for (int i = 0; i < choice.values().length; i++) {
      if (guards.and(emitter.guard, choice.guards()[i]) != Guards.NEVER) {
        holds =
            guards.or(holds, guards.and(choice.guards()[i], test.applyAsInt(choice.values()[i])));
      }
    }
    return holds;
  }

  /** The boolean that is true where a guard holds. */
  Val truth(int guard) {
    return choose(guard, Val.ONE, Val.ZERO);
  }

  /** The node of a number on this path. */
  int node(Val number) {
    return node(number, emitter.guard);
  }

  int node(Val number, int known) {
    if (number instanceof Val.Symbol symbol) {
      return symbol.node();
    } else if (number instanceof Val.Whole whole) {
      return graph.wholeConstant(whole.value());
    } else if (number instanceof Val.Real real) {
      return real.origin() != NONE ? real.origin() : graph.constant(real.value());
    }
    Val.Choice choice = (Val.Choice) number;
    int node = NONE;
    int reached = Guards.NEVER;
    for (int i = choice.values().length - 1; i >= 0; i--) {
      int guard = guards.and(known, choice.guards()[i]);
      if (guard != Guards.NEVER) {
        reached = guards.or(reached, guard);
        int own = node(choice.values()[i], known);
        node =
            node == NONE
                ? own
                : emitter.choose(guards.node(guards.given(guard, reached)), own, node);
      }
    }
    return node == NONE ? node(choice.values()[0], known) : node;
  }

  Val valueOf(int node) {
    return graph.isWholeConstant(node)
        ? new Val.Whole(graph.whole(node))
        : graph.isConstant(node) ? new Val.Real(graph.value(node)) : new Val.Symbol(node);
  }
}
