package io.github.dualjit.sparse;

import io.github.dualjit.loop.Affine;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives two dimensions to an array of records, whose entries are all named as {@code a[9*c + 2]}
 * is. Readers then know which store their entry is from, and can take over its slots.
 */
public final class Delinearization extends CommandRewriter {
  /** The length of each array's records: the greatest divisor of its subscripts' coefficients. */
  private final Map<Storage, Long> widths = new HashMap<>();

  private final Map<Storage, Storage> tables = new HashMap<>();

  private Delinearization(Values values) {
    super(values);
  }

  public static Routine of(Routine routine) {
    Delinearization pass = new Delinearization(routine.values());
    for (Command command : Commands.all(routine.body())) {
      for (Access access : Commands.accesses(command)) {
        pass.survey(access, command instanceof Load || command instanceof Store);
      }
    }
    return routine.with(pass.body(routine.body()));
  }

  private void survey(Access access, boolean isPlain) {
    Storage array = access.storage();
    if (array.kind != Storage.Kind.SCRATCH || array.dimensions.length != 1 || array.isMutable) {
      return;
    }
    BigInteger width = BigInteger.valueOf(isPlain ? widths.getOrDefault(array, 0L) : 1);
    for (long coefficient : Affine.of(graph, access.subscripts()[0]).terms().values()) {
      width = width.gcd(BigInteger.valueOf(coefficient));
    }
    widths.put(array, width.longValue());
  }

  @Override
  public Storage storage(Storage array) {
    long width = widths.getOrDefault(array, 0L);
    if (width < 2 || width > Range.FARTHEST) {
      return array;
    }
    int records = values.wholes.divideUp(array.dimensions[0], (int) width);
    tables.putIfAbsent(array, array.reshaped(records, values.wholes.of(width)));
    return tables.get(array);
  }

  @Override
  public Access access(Access access) {
    Storage table = storage(access.storage());
    if (table.equals(access.storage())) {
      return access;
    }
    long width = graph.whole(table.dimensions[1]);
    Affine place = Affine.of(graph, access.subscripts()[0]);
    int field = values.wholes.of(Math.floorMod(place.constant(), width));
    return access.in(table).at(place.over(width, values.wholes), field);
  }
}
