/** {@code dualjit fit}: least-squares fits of an equation to a data file. */
@NullMarked
package io.github.dualjit.cli.fit;

import org.jspecify.annotations.NullMarked;
