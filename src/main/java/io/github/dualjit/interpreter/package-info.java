/** Runs programs without generating code. */
@NullMarked
package io.github.dualjit.interpreter;

import org.jspecify.annotations.NullMarked;
