/** Plain Java that the reader reads in place of library code. None of it is ever run. */
@NullMarked
package io.github.dualjit.reader.standin;

import org.jspecify.annotations.NullMarked;
