/** Binds data to a script, and checks that the two fit. */
@NullMarked
package io.github.dualjit.binding;

import org.jspecify.annotations.NullMarked;
