/** Small float formats: their codes, and rounding a {@code double} straight to them. */
@NullMarked
package io.github.dualjit.rounding;

import org.jspecify.annotations.NullMarked;
