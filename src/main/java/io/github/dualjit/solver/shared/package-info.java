/** The work that the adapters have in common, on plain arrays and without any solver library. */
@NullMarked
package io.github.dualjit.solver.shared;

import org.jspecify.annotations.NullMarked;
