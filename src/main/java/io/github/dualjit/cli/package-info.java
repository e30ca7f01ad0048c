/** The {@code dualjit} program and its commands that take a formula and a point. */
@NullMarked
package io.github.dualjit.cli;

import org.jspecify.annotations.NullMarked;
