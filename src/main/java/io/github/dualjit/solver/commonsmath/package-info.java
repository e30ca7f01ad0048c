/**
 * Hands models to the solvers of Apache Commons Math 3.6.1, which the caller adds as a dependency.
 */
@NullMarked
package io.github.dualjit.solver.commonsmath;

import org.jspecify.annotations.NullMarked;
