/** The immutable tree behind an expression, and the walks over it. */
@NullMarked
package io.github.dualjit.tree;

import org.jspecify.annotations.NullMarked;
