/** Forward and reverse differentiation, from graph to graph. */
@NullMarked
package io.github.dualjit.derive;

import org.jspecify.annotations.NullMarked;
