package io.github.dualjit.reader;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What can be done with any reference: follow it, compare it, and ask for its class. */
final class References {
  /** A pick among so few may be taken apart into a choice. */
  private static final int MOST_ALTERNATIVES = 16;

  /** Members sorted by kind. Each part has one of its own in the place of any other. */
  private record Kinds(Column numbers, List<Members> parts) {}

  private final Reading reading;
  private final Choices choices;
  private final IdentityHashMap<@Nullable Object, Integer> identities = new IdentityHashMap<>();

  References(Reading reading) {
    this.reading = reading;
    choices = reading.choices;
  }

  /** The member at a subscript that lies within them on every path. */
  Val pick(Members members, int index) {
    if (reading.graph.isWholeConstant(index) || members.size() == 1) {
      return members.get(members.size() == 1 ? 0 : (int) reading.graph.whole(index), reading.heap);
    }
    int from = (int) Math.max(0, reading.bounds.least(index));
    int to = (int) Math.min(members.size(), reading.bounds.greatest(index) + 1);
    if (from >= to || to - from == members.size()) {
      return new Val.Pick(members, index);
    }
    // The others may be null, or of other classes.
    return pick(members.range(from, to), reading.ints.add(index, reading.wholes.of(-from)));
  }

  /** Gives an action an object, a pick among objects of one kind, null, or an unknown object. */
  Val byKind(Val reference, UnaryOperator<Val> action) {
    if (reference instanceof Obj) {
      return action.apply(reference);
    }
    return choices.each(
        reference,
        each -> choices.each(each instanceof Val.Pick pick ? sorted(pick) : each, action));
  }

  /** The same, but null throws. */
  Val follow(Val reference, UnaryOperator<Val> action) {
    return byKind(
        reference,
        each -> {
          if (each == Val.Mark.NULL) {
            throw reading.exceptions.raise(NullPointerException.class);
          }
          return action.apply(each);
        });
  }

  private Val sorted(Val.Pick pick) {
    Kinds kinds = pick.members().recall("kinds", 0, Kinds.class, () -> sort(pick.members()));
    Val kind = kinds.parts.size() == 1 ? Val.ZERO : kinds.numbers.at(pick.index());
    Val result = null;
    for (int k = 0; k < kinds.parts.size(); k++) {
      Members part = kinds.parts.get(k);
      Val own = part.all[0] == null ? Val.Mark.NULL : new Val.Pick(part, pick.index());
      result =
          result == null
              ? own
              : choices.choose(reading.ints.equal(kind, new Val.Whole(k)), own, result);
    }
    return Objects.requireNonNull(result);
  }

  private Kinds sort(Members members) {
    if (members.areOfOneKind()) {
      return new Kinds(new Column(reading, new Constants(int.class, 0)), List.of(members));
    }
    Map<Object, Integer> numbers = new HashMap<>();
    List<@Nullable Object> firsts = new ArrayList<>();
    Constants kinds = new Constants(int.class, members.size());
    Object last = null;
    for (int i = 0, number = 0; i < members.size(); i++) {
      Object kind = Members.kindOf(members.all[i]);
      if (!kind.equals(last)) {
        if (numbers.putIfAbsent(kind, firsts.size()) == null) {
          firsts.add(members.all[i]);
        }
        number = Objects.requireNonNull(numbers.get(kind));
        last = kind;
      }
      kinds.wholes[i] = number;
    }
    List<Members> parts = new ArrayList<>();
    for (int k = 0; k < firsts.size(); k++) {
      @Nullable Object[] part = new Object[members.size()];
      for (int i = 0; i < part.length; i++) {
        part[i] = kinds.wholes[i] == k ? members.all[i] : firsts.get(k);
      }
      parts.add(new Members(part));
    }
    return new Kinds(new Column(reading, kinds), parts);
  }

  /** An object of the kind that a followed reference has. */
  Obj sample(Val reference) {
    return (Obj)
        (reference instanceof Val.Pick pick ? pick.members().get(0, reading.heap) : reference);
  }

  /** The last resort for a pick: does something for each member, under its guard. */
  Val eachMember(Val.Pick pick, String what, UnaryOperator<Val> action) {
    if (pick.members().size() > MOST_ALTERNATIVES) {
      throw new Refusal(
          reading.needsConstant(
              pick.index(), "which of many objects " + what, "keep their numbers in arrays"));
    }
    Val all = pick.members().get(0, reading.heap);
    for (int i = 1; i < pick.members().size(); i++) {
      int isThis = reading.ints.equal(pick.index(), reading.wholes.of(i));
      all = choices.choose(isThis, pick.members().get(i, reading.heap), all);
    }
    return choices.each(all, action);
  }

  private int unknown(Cause cause) {
    return reading.guards.not(reading.ints.equal(reading.poison(int.class, cause), Val.ZERO));
  }

  /** The guard that a test holds of each member of a pick. */
  private int holds(Val.Pick pick, Object question, Predicate<@Nullable Object> test) {
    Members members = pick.members();
    Column answers =
        members.recall(
            question,
            0,
            Column.class,
            () ->
                new Column(
                    reading, Constants.of(members.size(), i -> test.test(members.all[i]) ? 1 : 0)));
    return reading.ints.less(Val.ZERO, answers.at(pick.index()));
  }

  int isNull(Val reference) {
    return choices.test(
        reference,
        each ->
            each instanceof Val.Unknown unknown
                ? unknown(unknown.cause())
                : each instanceof Val.Pick pick
                    ? holds(pick, "null", Objects::isNull)
                    : each == Val.Mark.NULL ? Guards.ALWAYS : Guards.NEVER);
  }

  int isInstance(Val reference, Class<?> type) {
    return choices.test(
        reference,
        each ->
            each instanceof Val.Unknown unknown
                ? unknown(unknown.cause())
                : each instanceof Val.Pick pick
                    ? holds(pick, type, member -> isOf(member, type))
                    : each instanceof Obj object && isOf(object, type)
                        ? Guards.ALWAYS
                        : Guards.NEVER);
  }

  private static boolean isOf(@Nullable Object member, Class<?> type) {
    if (!(member instanceof Obj object)) {
      return type.isInstance(member);
    }
    return type.isAssignableFrom(object.type())
        || StandIns.standsFor(object.type(), type)
        || (type == Serializable.class
            && object instanceof Instance own
            && own.layout.lambda != null);
  }

  int areSame(Val first, Val second) {
    return choices.test(first, a -> choices.test(second, b -> areSameOne(a, b)));
  }

  private int areSameOne(Val a, Val b) {
    if (Val.same(a, b) || a == Val.Mark.NULL || b == Val.Mark.NULL) {
      return Val.same(a, b) ? Guards.ALWAYS : isNull(a == Val.Mark.NULL ? b : a);
    }
    boolean differ = a instanceof Obj x && b instanceof Obj y && !x.type().equals(y.type());
    for (Val each : differ ? List.<Val>of() : List.of(a, b)) {
      if (each instanceof Val.Unknown unknown) {
        return unknown(unknown.cause());
      }
      Val other = Val.same(each, a) ? b : a;
      if (each instanceof Obj copy && copy.copiedBy != 0 && !isNewer(other, copy)) {
        return unknown(
            reading.cause(
                "the result depends on the identity of an object that stands for others; compare its numbers",
                copy.copiedBy == Boxes.BOXED ? 0 : Math.abs(copy.copiedBy)));
      }
    }
    return a instanceof Obj && b instanceof Obj
        ? Guards.NEVER
        : reading.ints.equal(identity(a), identity(b));
  }

  /** An object that was made after a copy is not what that stands for. */
  private static boolean isNewer(Val other, Obj copy) {
    return other instanceof Obj object && object.copiedBy == 0 && object.birth > copy.birth;
  }

  private Val identity(Val reference) {
    if (!(reference instanceof Val.Pick pick)) {
      return new Val.Whole(numberOf(Members.keyOf(reference)));
    }
    Members members = pick.members();
    return members
        .recall(
            "identity",
            0,
            Column.class,
            () -> new Column(reading, Constants.of(members.size(), i -> numberOf(members.all[i]))))
        .at(pick.index());
  }

  private int numberOf(@Nullable Object member) {
    Integer known = identities.putIfAbsent(member, identities.size());
    return known == null ? identities.size() - 1 : known;
  }
}
