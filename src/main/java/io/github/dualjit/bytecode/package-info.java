/** Writes programs as hidden classes. The only user of ASM. */
@NullMarked
package io.github.dualjit.bytecode;

import org.jspecify.annotations.NullMarked;
