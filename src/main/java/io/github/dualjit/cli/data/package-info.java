/** Reads numbers from tables as people save them, and from JSON. */
@NullMarked
package io.github.dualjit.cli.data;

import org.jspecify.annotations.NullMarked;
