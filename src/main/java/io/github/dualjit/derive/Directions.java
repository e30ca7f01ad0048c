package io.github.dualjit.derive;

import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Storage;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a forward sweep over a routine takes its seeds from, and where it puts its results. */
public interface Directions {
  /** At most 64. */
  int count();

  /** For each input, a bit for each direction in which it moves. */
  Map<Storage, Long> inputs();

  /** An input entry's partial, or null if that is one. */
  @Nullable Access seed(Access input, int direction);

  /** The views whose derivatives are wanted. */
  Set<Storage> wanted();

  /** Where the partial of a wanted entry goes. */
  Access result(Access wanted, int direction);
}
