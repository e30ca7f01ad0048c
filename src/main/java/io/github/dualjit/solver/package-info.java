/** Minimizes a model, or the sum of the squares of its outputs, within bounds. */
@NullMarked
package io.github.dualjit.solver;

import org.jspecify.annotations.NullMarked;
