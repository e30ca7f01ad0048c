/**
 * Hands models to the solvers of Hipparchus 4, which the caller adds as a dependency: {@code
 * hipparchus-optim} to fit and minimize, and {@code hipparchus-ode} to integrate.
 */
@NullMarked
package io.github.dualjit.solver.hipparchus;

import org.jspecify.annotations.NullMarked;
