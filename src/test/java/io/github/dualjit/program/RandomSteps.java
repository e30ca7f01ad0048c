package io.github.dualjit.program;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.WholeFunction;
import io.github.dualjit.op.WholeOps;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes a valid step for a {@link Frame}, with every kind of line. */
final class RandomSteps extends Listing {
  private static final Op SMALL =
      new WholeFunction("small", 1) {
        @Override
        public long apply(long a, long b, long c) {
          return Math.floorMod(a ^ a >> 35, Frame.SMALL);
        }
      }.op();
  private static final Op MIX =
      new WholeFunction("mix", 3) {
        @Override
        public long apply(long a, long b, long c) {
          return a >> 7 ^ b * 31 - c;
        }
      }.op();
  private static final List<Op> ARITHMETIC =
      List.of(
          Ops.ADD,
          Ops.ADD,
          Ops.SUBTRACT,
          Ops.MULTIPLY,
          Ops.DIVIDE,
          Ops.NEGATE,
          Ops.SQUARE,
          Ops.FUSED,
          Ops.PLUS_ZERO,
          Ops.NAN_WITH,
          Ops.named("abs"),
          Ops.named("sqrt"),
          Ops.named("atan"),
          Ops.named("minnum"),
          Ops.named("fma"));
  private static final List<Op> COMPARISONS =
      List.of(Ops.LESS, Ops.AT_MOST, Ops.GREATER, Ops.AT_LEAST, Ops.EQUAL, Ops.NOT_EQUAL);
  private static final List<Long> EDGES =
      List.of(
          0L,
          1L,
          -1L,
          3L,
          46_341L,
          (1L << 31) - 1,
          -1L << 31,
          1L << 31,
          1L << 32,
          (1L << 60) + (1L << 36) + 1,
          Long.MAX_VALUE,
          Long.MIN_VALUE);
  private static final int LONGEST_LOOP = 600;
  private static final int DEEPEST = 3;

  private final Random random;
  private final boolean single;
  private final int callDepth;
  // What is in scope. Indices are from 0 to LONGEST_LOOP.
  private final List<Integer> reals = new ArrayList<>();
  private final List<Integer> wholes = new ArrayList<>();
  private final List<Integer> indices = new ArrayList<>();
  private final List<Integer> realVariables = new ArrayList<>();
  private final List<Integer> wholeVariables = new ArrayList<>();
  private List<Integer> loaded = Frame.REALS;
  private List<Integer> written = Frame.REALS;
  private boolean independent;
  private boolean loadsWholes = true;

  private RandomSteps(Random random, boolean single, int callDepth) {
    this.single = single;
    this.random = random;
    this.callDepth = callDepth;
  }

  static Step of(Random random, boolean single) {
    return of(random, single, 0, 0);
  }

  private static Step of(Random random, boolean single, int callDepth, int depth) {
    RandomSteps writer = new RandomSteps(random, single, callDepth);
    writer.realVariables.add(writer.add(new Line.Variable(writer.real(0.5))));
    writer.wholeVariables.add(writer.add(new Line.Variable(writer.whole(1))));
    for (int i = 0; i < 8; i++) {
      writer.statement(depth);
    }
    int total = writer.add(new Line.Read(writer.realVariables.get(0)));
    writer.store(Frame.OUT, Address.fixed(Frame.LENGTH - 1 - random.nextInt(50)), total);
    return writer.step();
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private int remember(List<Integer> scope, int line) {
    // A value that is forgotten has one use.
    if (random.nextInt(3) == 0) {
      scope.add(line);
    }
    return line;
  }

  /** Some other statement may come between a value and its use. */
  private int realAcrossStatement() {
    int value = anyReal(2);
    if (!independent && random.nextInt(4) == 0) {
      write();
    }
    return value;
  }

  private int anyReal(int size) {
    int choice = random.nextInt(size <= 0 ? 4 : 11);
    if (choice == 0 && !reals.isEmpty()) {
      return any(reals);
    }
    return remember(
        reals,
        switch (choice) {
          case 0 -> real(any(List.of(0.1, -0.0, 1.0, 3.0, -2.5)));
          case 1 -> independent ? real(0.3) : add(new Line.Read(any(realVariables)));
          case 2, 3 -> load(any(loaded), address(size - 1));
          case 4 -> compute(WholeOps.TO_REAL, anyWhole(size - 1));
          case 5 -> compute(Ops.WHERE, condition(size - 1), anyReal(size - 1), anyReal(size - 1));
          case 6 -> independent ? condition(size - 1) : total();
          default -> {
            Op op = any(ARITHMETIC);
            int[] operands = new int[op.arity()];
            for (int k = 0; k < operands.length; k++) {
              operands[k] = anyReal(size - 1);
            }
            yield compute(op, operands);
          }
        });
  }

  private int total() {
    return !single && random.nextInt(3) == 0
        ? add(new Line.Dot(any(loaded), address(0), any(loaded), address(0), count()))
        : reduce(Reduction.SUM, Reduction.ORDERED_SUM);
  }

  private int reduce(Reduction... choices) {
    return add(new Line.Reduce(any(List.of(choices)), any(loaded), address(0), count()));
  }

  private int condition(int size) {
    return switch (random.nextInt(size <= 0 ? 2 : 4)) {
      case 0 -> compute(any(COMPARISONS), anyReal(size - 1), anyReal(size - 1));
      case 1 ->
          compute(any(List.of(WholeOps.LESS, WholeOps.EQUAL)), anyWhole(size), anyWhole(size));
      case 2 -> compute(Ops.NOT, condition(size - 1));
      default -> compute(any(List.of(Ops.AND, Ops.OR)), condition(size - 1), condition(size - 1));
    };
  }

  private int anyWhole(int size) {
    int choice = random.nextInt(size <= 0 ? 5 : 11);
    if (choice == 0 && !wholes.isEmpty()) {
      return any(wholes);
    }
    if (choice == 1 && !indices.isEmpty()) {
      return any(indices);
    }
    return remember(
        wholes,
        switch (choice) {
          case 0, 1, 2 -> whole(any(EDGES));
          case 3 -> independent ? whole(2) : add(new Line.Read(any(wholeVariables)));
          case 4 -> loadWhole(size - 1);
          case 5 ->
              compute(WholeOps.SELECT, condition(size - 1), anyWhole(size - 1), anyWhole(size - 1));
          case 6 -> compute(MIX, anyWhole(size - 1), anyWhole(size - 1), anyWhole(size - 1));
          case 7 ->
              independent ? whole(5) : reduce(Reduction.FIRST_GREATEST, Reduction.LAST_GREATEST);
          default ->
              compute(
                  any(List.of(WholeOps.ADD, WholeOps.SUBTRACT, WholeOps.MULTIPLY)),
                  anyWhole(size - 1),
                  anyWhole(size - 1));
        });
  }

  private int loadWhole(int size) {
    Address at = address(size);
    return add(
        !loadsWholes
            ? new Line.Load(Element.INT, Frame.TABLE, at)
            : random.nextBoolean()
                ? new Line.Load(Element.INT, Frame.INTS, at)
                : new Line.Load(Element.LONG, Program.WHOLES, at));
  }

  /** A whole number from 0 up to but not including {@link Frame#SMALL}. */
  private int small(int size) {
    return switch (size < 0 ? 0 : random.nextInt(3)) {
      case 0 -> whole(random.nextInt(Frame.SMALL));
      case 1 -> add(new Line.Load(Element.INT, Frame.TABLE, address(size - 1)));
      default -> compute(SMALL, anyWhole(size));
    };
  }

  private int count() {
    return random.nextBoolean() ? small(0) : whole(random.nextInt(70));
  }

  /** Few elements are used, so that loads and writes often meet. */
  private Address address(int size) {
    int stride = any(List.of(1, 1, 1, 2, 0, -1));
    int index = random.nextInt(4) == 0 ? NONE : part(size);
    int base = random.nextInt(3) > 0 ? NONE : part(size);
    if (base != NONE && random.nextInt(4) == 0) {
      // Only the low 32 bits of an address count.
      base = compute(WholeOps.ADD, base, whole(3L << 32));
    }
    return new Address(random.nextInt(3) + (stride < 0 ? LONGEST_LOOP : 0), base, stride, index);
  }

  private int part(int size) {
    if (!indices.isEmpty() && random.nextInt(5) == 0) {
      Address inTurn = Address.of(indices.get(indices.size() - 1));
      return remember(wholes, add(new Line.Load(Element.INT, Frame.TABLE, inTurn)));
    }
    return !indices.isEmpty() && random.nextInt(3) > 0
        ? indices.get(Math.max(0, indices.size() - 1 - random.nextInt(4) / 3))
        : small(size);
  }

  private void write() {
    switch (random.nextInt(independent ? 5 : 10)) {
      case 0, 1 -> {
        int value = realAcrossStatement();
        store(any(written), address(1), value);
      }
      case 2 -> add(new Line.AddTo(any(written), address(1), realAcrossStatement()));
      case 3 -> add(new Line.Accumulate(any(realVariables), realAcrossStatement()));
      case 4 -> storeWhole();
      case 5 -> add(new Line.Assign(any(realVariables), realAcrossStatement()));
      case 6, 7 -> {
        int value = anyWhole(2);
        storeWhole();
        add(new Line.Assign(any(wholeVariables), value));
      }
      case 8 -> add(new Line.Copy(any(loaded), address(0), any(written), address(0), count()));
      default -> {
        if (random.nextInt(4) == 0) {
          add(new Line.Clear(Frame.B));
        } else {
          Op op = Ops.named("sin").inLoops();
          add(new Line.Block(op, new int[] {Frame.POINT}, any(List.of(Frame.A, Frame.B)), count()));
        }
      }
    }
  }

  private void storeWhole() {
    if (independent && loadsWholes) {
      return;
    }
    boolean asLong = random.nextBoolean();
    add(
        new Line.Store(
            asLong ? Element.LONG : Element.INT,
            asLong ? Program.WHOLES : Frame.INTS,
            address(1),
            anyWhole(2)));
  }

  private void statement(int depth) {
    switch (random.nextInt(depth >= DEEPEST ? 5 : 10)) {
      case 0 -> realVariables.add(add(new Line.Variable(anyReal(1))));
      case 1 -> wholeVariables.add(add(new Line.Variable(anyWhole(1))));
      case 2, 3, 4 -> write();
      default -> {
        // A value from before a nest is used after it.
        int value = anyReal(1);
        nest(depth);
        store(any(written), address(0), value);
      }
    }
  }

  private void nest(int depth) {
    int choice = random.nextInt(6);
    if (choice == 0) {
      add(new Line.If(condition(1)));
      body(NONE, depth);
      if (random.nextBoolean()) {
        add(new Line.Else());
        body(NONE, depth);
      }
    } else if (choice == 1 && callDepth < DEEPEST) {
      add(new Line.Call(of(random, single, callDepth + 1, depth + 1)));
      return;
    } else if (choice == 2) {
      independentLoop(depth);
    } else if (choice == 5) {
      bulkLoop();
    } else {
      Line.Order order = choice == 3 ? Line.Order.ASCENDING : Line.Order.DESCENDING;
      body(add(new Line.Loop(random.nextBoolean() ? whole(0) : small(0), small(0), order)), depth);
      if (order == Line.Order.ASCENDING && random.nextInt(3) == 0) {
        List<Integer> known = List.of(reals.size(), wholes.size());
        add(new Line.Break(condition(1)));
        reals.subList(known.get(0), reals.size()).clear();
        wholes.subList(known.get(1), wholes.size()).clear();
      }
    }
    end();
  }

  /** One stretch for each index, as the loop finder writes them. */
  private void bulkLoop() {
    int index = add(new Line.Loop(small(0), small(0), Line.Order.ASCENDING));
    int listed = add(new Line.Load(Element.INT, Frame.TABLE, Address.of(index)));
    List<Address> places =
        List.of(
            Address.fixed(1),
            new Address(2, NONE, 3, index),
            new Address(0, listed, 0, NONE),
            Address.of(listed));
    int count = any(List.of(listed, index, whole(3)));
    if (random.nextBoolean()) {
      add(new Line.Copy(any(loaded), any(places), any(written), any(places), count));
    } else {
      int sum = add(new Line.Reduce(Reduction.SUM, any(loaded), any(places), count));
      store(any(written), any(places), sum);
    }
  }

  private void independentLoop(int depth) {
    int to = random.nextBoolean() ? small(0) : whole(random.nextInt(depth > 1 ? 30 : LONGEST_LOOP));
    int index = add(new Line.Loop(small(0), to, Line.Order.INDEPENDENT));
    independent = true;
    loadsWholes = random.nextBoolean();
    loaded = List.of(Frame.POINT, Frame.A);
    written = List.of(Frame.OUT, Frame.B);
    if (random.nextInt(5) == 0) {
      indices.add(index);
      int known = wholes.size();
      store(Frame.OUT, address(-1), load(Frame.A, address(-1)));
      wholes.subList(known, wholes.size()).clear();
      indices.remove(indices.size() - 1);
    } else {
      body(index, depth);
      // An element may be written once it has been loaded for the last time.
      store(
          Program.SCALARS,
          Address.of(index),
          load(Program.SCALARS, new Address(1, NONE, 1, index)));
    }
    independent = false;
    loadsWholes = true;
    loaded = Frame.REALS;
    written = Frame.REALS;
  }

  private void body(int index, int depth) {
    List<List<Integer>> scopes = List.of(reals, wholes, indices, realVariables, wholeVariables);
    List<Integer> sizes = scopes.stream().map(List::size).toList();
    if (index != NONE) {
      indices.add(index);
    }
    for (int i = random.nextInt(5); i > 0; i--) {
      if (independent) {
        write();
      } else {
        statement(depth + 1);
      }
    }
    for (int k = 0; k < scopes.size(); k++) {
      scopes.get(k).subList(sizes.get(k), scopes.get(k).size()).clear();
    }
  }
}
