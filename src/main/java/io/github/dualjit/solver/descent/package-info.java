/** What minimization and least squares share: bounds, kinks, and checks of an end point. */
@NullMarked
package io.github.dualjit.solver.descent;

import org.jspecify.annotations.NullMarked;
