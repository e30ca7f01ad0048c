/**
 * Routines: a nest of loops, branches, loads and stores over one graph. Every front end that keeps
 * a model's structure emits them.
 */
@NullMarked
package io.github.dualjit.routine;

import org.jspecify.annotations.NullMarked;
