package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.WholeFunction;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Wholes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Makes what stands for one member of a family. */
final class Instantiation extends ObjectCopier {
  private final Content.Family family;
  private final Map<Integer, Integer> indices;
  private final Map<Integer, Integer> known;

  Instantiation(Reading reading, Content.Family family, int index) {
    super(reading);
    this.family = family;
    indices = new HashMap<>(family.outer());
    indices.put(family.index(), index);
    known = new HashMap<>(indices);
  }

  Val result() {
    return copy(family.template());
  }

  @Override
  boolean isCopied(Obj object) {
    return object.copiedBy == -family.site();
  }

  @Override
  long mark() {
    return -family.site();
  }

  @Override
  Val number(Val number, boolean isFinal) {
    return reading.choices.valueOf(node(reading.choices.node(number)));
  }

  @Override
  int node(int node) {
    if (node == NONE || reading.emitter.isOpen(reading.origins.home(node))) {
      return node;
    }
    Integer result = known.get(node);
    if (result == null) {
      result = reading.graph.isInput(node) ? reload(node) : rebuild(node);
      known.put(node, result);
    }
    return result;
  }

  private int reload(int leaf) {
    Access from = access(Objects.requireNonNull(reading.origins.source(leaf)));
    if (from.storage().isWhole()) {
      int value = reading.emitter.load(from);
      reading.bounds.assume(value, reading.bounds.least(leaf), reading.bounds.greatest(leaf));
      return value;
    }
    return reading.choices.node(reading.entries.load(from, double.class));
  }

  private int rebuild(int node) {
    int[] own = Arrays.stream(reading.graph.operands(node)).map(this::node).toArray();
    Op op = reading.graph.op(node);
    Wholes wholes = reading.wholes;
    return switch (op.instruction()) {
      case WHOLE_ADD -> reading.ints.add(own[0], own[1]);
      case WHOLE_SUBTRACT -> reading.ints.subtract(own[0], own[1]);
      case WHOLE_MULTIPLY -> reading.ints.tidy(wholes.multiply(own[0], own[1]));
      case WHOLE_CALL -> wholes.call(WholeFunction.of(op), own[0], own[1]);
      case WHOLE_SELECT -> wholes.select(own[0], own[1], own[2]);
      default -> reading.graph.add(op, own);
    };
  }

  @Override
  Access access(Access access) {
    return access
        .at(Arrays.stream(access.subscripts()).map(this::node).toArray())
        .guardedBy(node(access.guard()));
  }

  @Override
  Content content(ArrayObj array) {
    if (array.content instanceof Content.Family inner) {
      Map<Integer, Integer> outer = new HashMap<>(indices);
      inner.outer().forEach((index, value) -> outer.put(index, node(value)));
      return new Content.Family(inner.index(), inner.template(), outer, family.site());
    }
    return array.content instanceof Content.Memory own ? memory(own) : Content.BLANK;
  }
}
