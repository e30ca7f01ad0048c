/** What is timed: each problem, written once for every contestant. */
@NullMarked
package io.github.dualjit.jmh.workload;

import org.jspecify.annotations.NullMarked;
