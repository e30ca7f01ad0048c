/** Gives a formula's inputs their values, from the command line and from data files. */
@NullMarked
package io.github.dualjit.cli.inputs;

import org.jspecify.annotations.NullMarked;
