/**
 * Lays a routine out as a program: addresses, arrays, the places of its arithmetic, and steps that
 * fit in methods.
 */
@NullMarked
package io.github.dualjit.layout;

import org.jspecify.annotations.NullMarked;
