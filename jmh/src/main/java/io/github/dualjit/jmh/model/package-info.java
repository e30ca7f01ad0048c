/** Models with arrays, loops and data: each as text, as plain Java, and differentiated by hand. */
@NullMarked
package io.github.dualjit.jmh.model;

import org.jspecify.annotations.NullMarked;
