/** The kernel classes that generated code extends: argument checks, scratch memory and batches. */
@NullMarked
package io.github.dualjit.runtime;

import org.jspecify.annotations.NullMarked;
