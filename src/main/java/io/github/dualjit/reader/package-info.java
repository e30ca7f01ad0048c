/**
 * Reads a Java method into a routine, by running its bytecode on symbols. Both arms of a branch
 * run, each under its guard, and a loop is kept where its steps can be said once for all.
 */
@NullMarked
package io.github.dualjit.reader;

import org.jspecify.annotations.NullMarked;
