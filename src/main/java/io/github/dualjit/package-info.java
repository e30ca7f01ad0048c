/** The entry point: {@link io.github.dualjit.Jit} compiles models to kernels. */
@NullMarked
package io.github.dualjit;

import org.jspecify.annotations.NullMarked;
