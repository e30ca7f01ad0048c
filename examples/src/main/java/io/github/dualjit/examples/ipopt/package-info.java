/** Constrained problems solved by Ipopt, with sparse first and second derivatives. */
@NullMarked
package io.github.dualjit.examples.ipopt;

import org.jspecify.annotations.NullMarked;
