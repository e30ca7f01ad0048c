package io.github.dualjit.derive;

import io.github.dualjit.kernel.Strategy;

/**
 * The outcome of differentiating some roots.
 *
 * @param first a row of partials for each root
 * @param second the partials of the first row of {@code first}, a row for each of its columns
 * @param guards nodes that are NaN where the definition has to be used in either mode
 * @param factors nodes that can be checked in place of the partials, or none
 * @param masks how many products a mask could change
 * @param reliesOnValue whether the partials may be wrong where a root is NaN
 * @param work what it cost to build, in the units of the graph's budget
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Derivatives(
    Matrix first,
    Matrix second,
    int[] guards,
    int[] factors,
    Strategy strategy,
    int masks,
    boolean reliesOnValue,
    long work) {}
