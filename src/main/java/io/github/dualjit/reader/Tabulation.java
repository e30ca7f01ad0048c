package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a family of the objects that a loop puts in an array, one in each step. Their numbers go in
 * columns, and their arrays get a dimension for the step.
 */
final class Tabulation extends ObjectCopier {
  private final KeptLoop loop;
  private final Body body;
  private final int count;
  private final long began;
  private final Map<Storage, Storage> lifted = new LinkedHashMap<>();

  /** The indices that its formulas may name: the loop's, and those of the families inside. */
  private final BitSet indices = new BitSet();

  /** Takes the count of steps, or none if the loop may stop before that. */
  Tabulation(KeptLoop loop, Body body, int count, long began) {
    super(loop.reading);
    this.loop = loop;
    this.body = body;
    this.count = count;
    this.began = began;
    indices.set(body.index);
  }

  private Refusal refusal() {
    return loop.refusal(
        "a loop puts changeable objects in an array, but not one of the same shape at each index; keep their numbers in arrays");
  }

  /** Rewrites the loop's body, and gives what is to be done after the loop. */
  List<Runnable> families() {
    List<Runnable> effects = new ArrayList<>();
    for (Map.Entry<ArrayObj, Val> fill : body.fills.entrySet()) {
      ArrayObj array = fill.getKey();
      if (count == NONE
          || !reading.wholes.is(count, array.size())
          || array.lastUse > began
          || reading.guards.given(body.guard, array.guard) != Guards.ALWAYS) {
        throw refusal();
      }
      Content family =
          new Content.Family(body.index, copy(checked(fill.getValue())), Map.of(), loop.site);
      effects.add(() -> reading.journal.setContent(array, family));
    }
    liftArrays();
    return effects;
  }

  private Val checked(Val given) {
    Val value = reading.choices.resolve(given);
    if (value instanceof Val.Choice
        || (value instanceof Val.Pick pick && pick.members().youngest() >= body.firstBirth)) {
      throw refusal();
    }
    return value;
  }

  @Override
  Val cell(Obj object, int cell) {
    return object.typeOf(cell).isPrimitive()
        ? super.cell(object, cell)
        : copy(checked(reading.heap.peek(object, cell)));
  }

  @Override
  boolean isCopied(Obj object) {
    if (!body.holds(object)) {
      return false;
    }
    for (Carried slot : loop.slots.values()) {
      if (slot.made.contains(object)
          || slot.next().originals.stream().anyMatch(some -> some.contains(object))) {
        throw refusal();
      }
    }
    reading.heap.use(object, false);
    return true;
  }

  @Override
  long mark() {
    return -loop.site;
  }

  @Override
  Val number(Val number, boolean isFinal) {
    int node = reading.choices.node(number);
    boolean isCheap =
        reading.graph.isWhole(node)
            || reading.graph.isLeaf(node)
            || reading.origins.home(node).depth < body.depth;
    if (isFinal && isCheap && isFormula(node)) {
      return reading.choices.valueOf(node);
    }
    if (!reading.emitter.isOpen(reading.origins.home(node))) {
      throw refusal();
    }
    Storage column = reading.emitter.newStorage(reading.graph.isWhole(node));
    reading.emitter.add(new Allocate(column, false));
    reading.emitter.store(Access.of(column), node, Guards.ALWAYS);
    return new Val.Housed(access(Access.of(column)));
  }

  /** Whether a node follows from the indices, inputs, and what was there before the loop. */
  private boolean isFormula(int node) {
    BitSet seen = (BitSet) indices.clone();
    for (IntList open = Nodes.claim(reading.graph, seen, node); !open.isEmpty(); ) {
      int each = open.removeLast();
      if (reading.graph.isInput(each) && reading.origins.home(each).depth >= body.depth) {
        Access source = reading.origins.source(each);
        if (source == null || !source.storage().isInput()) {
          return false;
        }
        open.addAll(
            Nodes.claim(reading.graph, seen, Commands.uses(new Load(each, source))).toArray());
      }
    }
    return true;
  }

  @Override
  int node(int node) {
    if (!isFormula(node)) {
      throw refusal();
    }
    return node;
  }

  @Override
  Access access(Access access) {
    Arrays.stream(access.subscripts()).forEach(this::node);
    Storage own = access.storage();
    if (!lifted.containsKey(own)
        && body.commands.stream()
            .anyMatch(
                command ->
                    command instanceof Allocate allocate && allocate.storage().equals(own))) {
      long entries = reading.graph.whole(count);
      for (int dimension : own.dimensions) {
        entries = reading.requireRoom(entries * reading.graph.whole(dimension));
      }
      Storage all =
          reading.emitter.newStorage(
              own.isWhole(), IntList.joined(new int[] {count}, own.dimensions));
      reading.origins.noteCopy(own, all, loop.site);
      lifted.put(own, all);
    }
    return lift(access);
  }

  private Access lift(Access access) {
    Storage all = lifted.get(access.storage());
    return all == null
        ? access
        : access.in(all).at(IntList.joined(new int[] {body.index}, access.subscripts()));
  }

  @Override
  Content content(ArrayObj array) {
    if (array.element().isPrimitive()) {
      reading.entries.entryOf(array, body.index);
      return memory((Content.Memory) array.content);
    } else if (array.content instanceof Content.Family inner) {
      indices.set(inner.index());
      inner.outer().keySet().forEach(indices::set);
      inner.outer().values().forEach(this::node);
      return new Content.Family(inner.index(), copy(inner.template()), inner.outer(), inner.site());
    } else if (!array.isListed()) {
      throw refusal();
    }
    return Content.BLANK;
  }

  private void liftArrays() {
    Rewriter rewriter =
        new CommandRewriter(reading.values) {
          @Override
          public Access access(Access access) {
            return lift(access);
          }
        };
    List<Command> rest = new ArrayList<>();
    for (Command command : body.commands) {
      if (command instanceof Allocate allocate && lifted.containsKey(allocate.storage())) {
        body.outer().commands.add(new Allocate(lifted.get(allocate.storage()), allocate.zeroed()));
      } else {
        rest.add(command);
      }
    }
    List<Command> rewritten = rewriter.body(rest);
    body.commands.clear();
    body.commands.addAll(rewritten);
  }
}
