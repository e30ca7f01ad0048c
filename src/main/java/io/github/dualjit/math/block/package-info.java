/** Elementary functions over whole blocks of numbers, in loops that HotSpot vectorizes. */
@NullMarked
package io.github.dualjit.math.block;

import org.jspecify.annotations.NullMarked;
