/** Makes models of ordinary Java methods. */
@NullMarked
package io.github.dualjit.code;

import org.jspecify.annotations.NullMarked;
