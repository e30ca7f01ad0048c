package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Line.Order;
import io.github.dualjit.program.Simd;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Copy;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Position;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets a loop over lanes reach arrays without copying them. C2 vectorizes a loop only if it indexes
 * every array by its own index, so here arrays are given rows and data is cut into tiles.
 */
public final class LaneLayout {
  final Simd simd;
  private final Values values;
  private final Wholes wholes;
  private final Set<Storage> fixed;
  private final Map<Storage, Storage> split = new HashMap<>();

  /** The {@code fixed} arrays are used from outside, and keep their layout. */
  public LaneLayout(Values values, Simd simd, List<Storage> fixed) {
    this.values = values;
    this.simd = simd;
    this.fixed = new HashSet<>(fixed);
    wholes = values.wholes;
  }

  /** An array of one step, with a further dimension for the lanes. */
  Storage widened(Storage storage, Strip strip) {
    int[] shape =
        IntList.joined(
            new int[] {wholes.select(strip.runs(), wholes.of(1), wholes.of(0))},
            storage.dimensions,
            new int[] {wholes.of(strip.width())});
    return simd == Simd.AUTOMATIC ? storage.inRows(shape) : storage.reshaped(shape);
  }

  /** The same entry of bound data, in a copy where it steps by one with the lane. */
  Access byColumns(Access access, int stepping, int lane, Strip strip) {
    int[] subscripts = access.subscripts();
    Affine start = Affine.difference(values.graph, subscripts[stepping], lane);
    if (simd == Simd.EXPLICIT
        || stepping == subscripts.length - 1
        || !start.isMultipleOf(strip.width())) {
      return access.in(access.storage().turned(stepping));
    }
    IntList tiled = new IntList();
    tiled.add(start.over(strip.width(), wholes));
    for (int i = 0; i < subscripts.length; i++) {
      if (i != stepping) {
        tiled.add(subscripts[i]);
      }
    }
    tiled.add(lane);
    return Access.of(access.storage().tiled(stepping, strip.width(), wholes), tiled.toArray());
  }

  /** How far an entry lies from its lane's own place. */
  private Affine shift(Access access, int lane) {
    return Affine.difference(values.graph, Position.of(access, wholes).column(), lane);
  }

  /** Whether an entry that steps by one is known to lie at its lane's own place. */
  boolean isInPlace(Access access, int lane) {
    Affine shift = shift(access, lane);
    return shift.isConstant() && shift.constant() == 0;
  }

  /** Whether a vector loop can reach an entry that steps by one as it is. */
  boolean reaches(Access access, int lane) {
    return simd == Simd.EXPLICIT || isInPlace(access, lane);
  }

  /**
   * What a vector loop uses for an entry that it may not reach: the lane of a buffer, or the entry
   * itself where that turns out to be in place.
   */
  Access standIn(Access given, Storage buffer, int lane, Strip strip) {
    Access access = strip.isRepeated() ? given.in(inRows(given.storage())) : given;
    Storage storage = access.storage();
    Affine shift = shift(access, lane);
    if (shift.constant() != 0 || (storage.dimensions.length > 1 && !storage.hasRows())) {
      return Access.of(buffer, lane);
    }
    int row = Position.of(access, wholes).row();
    int isInPlace = wholes.equal(shift.without(NONE, 1, wholes), wholes.of(0));
    int chosen = wholes.select(isInPlace, row == NONE ? wholes.of(0) : row, wholes.of(-1));
    return Access.of(storage.or(buffer), chosen, lane);
  }

  /** Adds a copy to or from the buffer of a stand-in, for the times when that is used. */
  void whereSpare(Access standIn, Copy copy, List<Command> into) {
    if (standIn.storage().either() == null) {
      into.add(copy);
    } else {
      int isSpare = wholes.less(standIn.subscripts()[0], wholes.of(0));
      into.add(values.branch(isSpare, List.of(copy), List.of(), List.of()));
    }
  }

  /**
   * Adds a loop that indexes every array by its own index, and so needs no strips. Its steps keep
   * their order at each entry, so it has no need of a least length either.
   */
  void inPlace(Loop loop, List<Command> into) {
    if (simd == Simd.EXPLICIT) {
      into.add(loop.with(loop.range().in(Order.INDEPENDENT)));
      return;
    }
    InRows rewriter = new InRows(loop);
    Loop direct = rewriter.loop(loop);
    into.add(
        rewriter.areLong == NONE
            ? loop
            : values.branch(rewriter.areLong, List.of(direct), List.of(loop), List.of()));
  }

  /** Copies a loop for the case that each row that it follows is a Java array. */
  private final class InRows extends Rewriter {
    private final int index;
    private final Map<Storage, Storage> named = new HashMap<>();
    int areLong = NONE;

    InRows(Loop loop) {
      super(LaneLayout.this.values, true);
      index = loop.index();
    }

    @Override
    public Access access(Access given) {
      Access access = super.access(given);
      int last = given.subscripts().length - 1;
      Storage rows = last > 0 && given.subscripts()[last] == index ? inRows(given.storage()) : null;
      if (rows == null || !rows.hasRows()) {
        return access;
      }
      areLong = values.builder.both(areLong, Position.hasLongRows(rows, wholes));
      named.putIfAbsent(rows, rows.or(null));
      int row = Position.of(access.in(rows), wholes).row();
      return Access.of(named.get(rows), row, access.subscripts()[last]);
    }
  }

  private Storage inRows(Storage storage) {
    if (storage.kind != Storage.Kind.SCRATCH
        || storage.dimensions.length < 2
        || storage.hasRows()
        || fixed.contains(storage)) {
      return storage;
    }
    split.putIfAbsent(storage, storage.inRows(storage.dimensions));
    return split.get(storage);
  }

  /** Has all of a routine use the rows that some of its loops have asked for. */
  List<Command> finish(List<Command> body) {
    if (split.isEmpty()) {
      return body;
    }
    Rewriter renamer =
        new CommandRewriter(values) {
          @Override
          public Storage storage(Storage storage) {
            return split.getOrDefault(storage, storage);
          }
        };
    return renamer.body(body);
  }
}
