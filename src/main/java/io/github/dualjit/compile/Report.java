package io.github.dualjit.compile;

import io.github.dualjit.kernel.Strategy;
import java.util.List;

/**
 * What a compilation did.
 *
 * @param strategy forward or reverse, as it was chosen
 * @param valueOperations the operations that the values alone take
 * @param operations those that the values and derivatives take, without masks and the check
 * @param masks the products on which the definition has a mask
 * @param checks the numbers that are tested to see whether the slow path is needed
 * @param loops the steps that hold loops, whole-block functions, copies or reductions
 * @param classFiles the generated classes; a slow path that is compiled at once comes first
 */
public record Report(
    Strategy strategy,
    long valueOperations,
    long operations,
    int masks,
    int checks,
    int loops,
    List<byte[]> classFiles) {}
