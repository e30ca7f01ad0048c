/** The linear algebra of the solver, which may not add a dependency. */
@NullMarked
package io.github.dualjit.solver.algebra;

import org.jspecify.annotations.NullMarked;
