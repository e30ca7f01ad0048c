/** What runs in the fresh JVMs. */
@NullMarked
package io.github.dualjit.jmh.fork;

import org.jspecify.annotations.NullMarked;
