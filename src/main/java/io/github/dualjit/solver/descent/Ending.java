package io.github.dualjit.solver.descent;

import io.github.dualjit.solver.Stop;
import java.util.List;
import java.util.function.Supplier;

/**
 * Where a search ended, and why.
 *
 * @param inner the variables that lie on no bound
 * @param inverse throws an {@link IllegalStateException} with the reason, if there is none
 * @param flat some or all of the variables that do not affect the value near the point
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and the arrays are never changed
public record Ending(
    double[] x,
    double value,
    double[] gradient,
    Stop stop,
    int iterations,
    int[] inner,
    Supplier<Inverse> inverse,
    List<Integer> flat) {}
