/** Least squares by the Levenberg-Marquardt method. */
@NullMarked
package io.github.dualjit.solver.squares;

import org.jspecify.annotations.NullMarked;
