/** The user's classes as the reader needs them: methods, fields and lambdas. */
@NullMarked
package io.github.dualjit.reader.classes;

import org.jspecify.annotations.NullMarked;
