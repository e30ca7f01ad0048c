/** Raw measurements, their file and their statistics. */
@NullMarked
package io.github.dualjit.jmh.result;

import org.jspecify.annotations.NullMarked;
