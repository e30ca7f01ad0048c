/**
 * What all commands share: streams, exit statuses, formula and point arguments, tables and JSON.
 */
@NullMarked
package io.github.dualjit.cli.common;

import org.jspecify.annotations.NullMarked;
