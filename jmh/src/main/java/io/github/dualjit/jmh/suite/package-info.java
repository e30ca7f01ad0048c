/** The command that plans the measurements and runs them. */
@NullMarked
package io.github.dualjit.jmh.suite;

import org.jspecify.annotations.NullMarked;
