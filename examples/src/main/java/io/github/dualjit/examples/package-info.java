/** Small programs that build a model, use it, and check their own results. */
@NullMarked
package io.github.dualjit.examples;

import org.jspecify.annotations.NullMarked;
