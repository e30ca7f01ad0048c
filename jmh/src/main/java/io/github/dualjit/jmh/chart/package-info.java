/** Charts on logarithmic axes, as SVG. */
@NullMarked
package io.github.dualjit.jmh.chart;

import org.jspecify.annotations.NullMarked;
