/** A model as functions on plain arrays, for the built-in solver and for the adapters. */
@NullMarked
package io.github.dualjit.solver.shared;

import org.jspecify.annotations.NullMarked;
