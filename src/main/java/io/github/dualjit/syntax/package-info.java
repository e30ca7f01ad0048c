/** Reads a model's text. */
@NullMarked
package io.github.dualjit.syntax;

import org.jspecify.annotations.NullMarked;
