/** The tables and charts of the performance page. */
@NullMarked
package io.github.dualjit.jmh.report;

import org.jspecify.annotations.NullMarked;
