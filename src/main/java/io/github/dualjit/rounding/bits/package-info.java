/**
 * The arithmetic of rounding, shared by rounders and kernels; it never throws because of a number.
 */
@NullMarked
package io.github.dualjit.rounding.bits;

import org.jspecify.annotations.NullMarked;
