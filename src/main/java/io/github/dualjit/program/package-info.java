/** The last intermediate form: what both back ends run. */
@NullMarked
package io.github.dualjit.program;

import org.jspecify.annotations.NullMarked;
