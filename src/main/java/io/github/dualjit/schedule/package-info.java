/** Turns a graph into the program of loops and straight-line steps that both back ends run. */
@NullMarked
package io.github.dualjit.schedule;

import org.jspecify.annotations.NullMarked;
