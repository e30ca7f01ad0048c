/** Reads formula text into models. */
@NullMarked
package io.github.dualjit.text;

import org.jspecify.annotations.NullMarked;
