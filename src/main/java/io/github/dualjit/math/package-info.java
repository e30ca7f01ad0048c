/** The functions that generated code calls, none of which allocates or throws. */
@NullMarked
package io.github.dualjit.math;

import org.jspecify.annotations.NullMarked;
