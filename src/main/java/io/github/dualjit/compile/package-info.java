/** Drives a model through the compiler's stages. */
@NullMarked
package io.github.dualjit.compile;

import org.jspecify.annotations.NullMarked;
