/** The other ways to a derivative that kernels are timed against. */
@NullMarked
package io.github.dualjit.jmh.rival;

import org.jspecify.annotations.NullMarked;
