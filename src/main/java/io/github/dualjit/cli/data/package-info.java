/** Reads columns of numbers from data files as people save them. */
@NullMarked
package io.github.dualjit.cli.data;

import org.jspecify.annotations.NullMarked;
