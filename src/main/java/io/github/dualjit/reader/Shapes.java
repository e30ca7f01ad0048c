package io.github.dualjit.reader;

import io.github.dualjit.op.Ops;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.Layout;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Finds the shape that covers some values, and makes a value from a shape's numbers. */
final class Shapes {
  private static final Shape LOST = new Shape.Lost(null);

  /** An array of more numbers than this is carried in memory. */
  private static final int LONGEST_COPIED = 8;

  private static final int MOST_PARTS = 64;
  private static final int DEEPEST = 6;

  private final Reading reading;

  Shapes(Reading reading) {
    this.reading = reading;
  }

  @SuppressWarnings("ReferenceEquality") // as join promises
  static boolean isSame(Shape a, Shape b) {
    return a == b;
  }

  /** Objects from the birth {@code fresh} on are copied, and others are picked. */
  Shape of(Val value, long fresh) {
    return of(value, fresh, 0);
  }

  private Shape of(Val value, long fresh, int depth) {
    if (value instanceof Val.Choice choice) {
      Shape shape = of(choice.values()[0], fresh, depth);
      for (int i = 1; i < choice.values().length; i++) {
        shape = join(shape, of(choice.values()[i], fresh, depth));
      }
      return shape;
    } else if (Val.isNumber(value)) {
      int node = reading.choices.node(value);
      boolean isInt =
          reading.graph.isWhole(node) && reading.bounds.isWithin(node, Bounds.of(int.class));
      return new Shape.Scalar(
          isInt ? int.class : reading.graph.isWhole(node) ? long.class : double.class);
    } else if (value instanceof Val.Pick pick) {
      return pick.members().youngest() < fresh
          ? new Shape.Picked(pick.members())
          : copiesOf(pick.members(), fresh, depth);
    } else if (value instanceof Val.Unknown unknown) {
      return new Shape.Lost(unknown.cause());
    }
    return value instanceof Obj object && (object.birth >= fresh || object.copiedBy == Boxes.BOXED)
        ? copyOf(object, fresh, depth)
        : new Shape.Picked(new Members(new Object[] {Members.keyOf(value)}));
  }

  private Shape copyOf(Obj object, long fresh, int depth) {
    if (object instanceof ArrayObj array
        && array.element().isPrimitive()
        && array.size() > LONGEST_COPIED) {
      return array.length instanceof Val.Whole && object.copiedBy >= 0
          ? new Shape.Buffer(array.type(), array.size(), false)
          : LOST;
    }
    if (depth == DEEPEST
        || object.size() > MOST_PARTS
        || object.copiedBy < 0
        || (object.host != null
            && object instanceof Instance
            && Classes.isJdk(object.type())
            && !Boxes.isBox(object.type()))
        || (object instanceof ArrayObj array
            && !(array.length instanceof Val.Whole
                && (array.isListed() || array.element().isPrimitive())))) {
      return LOST;
    }
    List<Shape> parts = new ArrayList<>();
    for (int i = 0; i < object.size(); i++) {
      Class<?> type = object.typeOf(i);
      parts.add(
          type.isPrimitive()
              ? new Shape.Scalar(
                  Val.isReal(type) ? double.class : type == long.class ? type : int.class)
              : of(reading.heap.peek(object, i), fresh, depth + 1));
    }
    return new Shape.Copied(
        object.type(), object instanceof Instance own ? own.layout : null, parts, false);
  }

  private Shape copiesOf(Members members, long fresh, int depth) {
    Shape shape = null;
    boolean mayBeNull = false;
    for (int i = 0; i < members.size() && !(shape instanceof Shape.Lost); i++) {
      if (members.get(i, reading.heap) instanceof Obj object) {
        Shape own = copyOf(object, fresh, depth);
        shape =
            i >= MOST_PARTS && !own.isImmutable() ? LOST : shape == null ? own : join(shape, own);
      } else {
        mayBeNull = true;
      }
    }
    return shape == null ? new Shape.Picked(members) : mayBeNull ? orNull(shape) : shape;
  }

  private static Shape orNull(Shape shape) {
    if (shape instanceof Shape.Copied copied && !copied.mayBeNull()) {
      return new Shape.Copied(copied.type(), copied.layout(), copied.parts(), true);
    }
    return shape instanceof Shape.Buffer buffer && !buffer.mayBeNull()
        ? new Shape.Buffer(buffer.type(), buffer.length(), true)
        : shape;
  }

  /** A shape that covers both. If the first does, it is that very one. */
  Shape join(Shape a, Shape b) {
    if (a instanceof Shape.Lost || b instanceof Shape.Lost) {
      return a instanceof Shape.Lost ? a : b;
    } else if (a instanceof Shape.Scalar x && b instanceof Shape.Scalar y) {
      return y.type() == long.class && x.type() != long.class ? b : a;
    } else if (a instanceof Shape.Picked x && b instanceof Shape.Picked y) {
      Members both = x.members().plus(y.members());
      return both.equals(x.members()) ? a : new Shape.Picked(both);
    } else if (a instanceof Shape.Picked picked) {
      return join(b, picked);
    } else if (b instanceof Shape.Picked picked) {
      Shape copies = copiesOf(picked.members(), Long.MAX_VALUE, 0);
      return copies instanceof Shape.Picked ? orNull(a) : join(a, copies);
    }
    Shape joined = LOST;
    if (a instanceof Shape.Buffer x && b instanceof Shape.Buffer y) {
      joined = x.type().equals(y.type()) && x.length() == y.length() ? a : LOST;
    } else if (a instanceof Shape.Copied x && b instanceof Shape.Copied y) {
      joined = joinParts(x, y);
    }
    return b.mayBeNull() ? orNull(joined) : joined;
  }

  private Shape joinParts(Shape.Copied a, Shape.Copied b) {
    if (!a.type().equals(b.type())
        || !Objects.equals(a.layout(), b.layout())
        || a.parts().size() != b.parts().size()) {
      return LOST;
    }
    List<Shape> parts = new ArrayList<>();
    boolean covers = true;
    for (int i = 0; i < a.parts().size(); i++) {
      parts.add(join(a.parts().get(i), b.parts().get(i)));
      covers &= isSame(parts.get(i), a.parts().get(i));
    }
    return covers ? a : new Shape.Copied(a.type(), a.layout(), parts, a.mayBeNull());
  }

  /** Makes a value from what its lanes hold, and lists the objects that it makes. */
  Val build(Shape shape, Iterator<Val> lanes, long loop, List<Obj> made) {
    if (shape instanceof Shape.Scalar) {
      return lanes.next();
    } else if (shape instanceof Shape.Picked picked) {
      Members members = picked.members();
      return reading.references.pick(
          members, members.size() == 1 ? reading.wholes.of(0) : reading.choices.node(lanes.next()));
    } else if (shape instanceof Shape.Lost lost) {
      Cause cause = lost.cause();
      return new Val.Unknown(
          cause != null && cause.loop() != 0
              ? cause
              : reading.cause(
                  cause != null
                      ? cause.text()
                      : "a loop hands on objects that differ in class or size; hand on numbers, or objects of one shape",
                  loop));
    }
    int isNull =
        shape.mayBeNull()
            ? reading.reals.compare(Ops.EQUAL, lanes.next(), new Val.Real(0))
            : Guards.NEVER;
    Obj object;
    if (shape instanceof Shape.Copied copied) {
      Layout layout = copied.layout();
      object =
          layout != null
              ? reading.heap.newInstance(layout)
              : reading.heap.newArray(copied.type(), copied.parts().size(), Content.BLANK);
    } else {
      object = (Obj) lanes.next();
    }
    object.copiedBy = loop;
    made.add(object);
    for (int i = 0; i < shape.parts().size(); i++) {
      object.setCell(i, build(shape.parts().get(i), lanes, loop, made));
    }
    return reading.choices.choose(isNull, Val.Mark.NULL, object);
  }
}
