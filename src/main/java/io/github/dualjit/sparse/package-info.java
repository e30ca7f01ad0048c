/**
 * Sparse Jacobians and Hessians of routines. Each body is differentiated once, by the entries that
 * it reads, and binding works out where the results go.
 */
@NullMarked
package io.github.dualjit.sparse;

import org.jspecify.annotations.NullMarked;
