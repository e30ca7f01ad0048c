/** What to compute: immutable expressions, the functions that build them, and models. */
@NullMarked
package io.github.dualjit.expr;

import org.jspecify.annotations.NullMarked;
