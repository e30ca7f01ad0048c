/** A least-squares fit over a data set that is spread across a Spark cluster. */
@NullMarked
package io.github.dualjit.examples.spark;

import org.jspecify.annotations.NullMarked;
