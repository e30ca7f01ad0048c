/** Minimization by Newton's method in a trust region. */
@NullMarked
package io.github.dualjit.solver.newton;

import org.jspecify.annotations.NullMarked;
