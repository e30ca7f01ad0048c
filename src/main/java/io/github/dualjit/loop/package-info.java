/** Transforms of a routine's loops, from hoisting to vectorizing. */
@NullMarked
package io.github.dualjit.loop;

import org.jspecify.annotations.NullMarked;
