/** The trust-region Newton method behind {@code dualjit minimize}. */
@NullMarked
package io.github.dualjit.cli.newton;

import org.jspecify.annotations.NullMarked;
