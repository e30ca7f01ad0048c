package io.github.dualjit.derive;

import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import java.util.Set;

/**
 * A routine that computes derivatives as well.
 *
 * @param storesZeros whether a derivative that is structurally zero in the written-out model can be
 *     an ordinary zero here, so that even without masks a NaN may be one too many
 * @param masks how many products a mask could change
 * @param written the views in which it leaves the derivatives
 */
public record RoutineDerivative(
    Routine routine, boolean storesZeros, int masks, Set<Storage> written) {}
