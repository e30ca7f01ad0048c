/** The table of operations: one entry says how a function is named, computed and differentiated. */
@NullMarked
package io.github.dualjit.op;

import org.jspecify.annotations.NullMarked;
