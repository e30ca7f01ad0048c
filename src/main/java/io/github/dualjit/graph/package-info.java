/** A hash-consed graph of operations in flat arrays, and the rewrites that change no value. */
@NullMarked
package io.github.dualjit.graph;

import org.jspecify.annotations.NullMarked;
