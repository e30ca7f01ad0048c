package io.github.dualjit.cli.data;

import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a file.
 *
 * @param separator null to find it out
 * @param decimal null to find it out
 * @param skip how many lines at the top are not part of the table
 * @param dateOrder null to find it out
 */
public record DataOptions(
    @Nullable Separator separator,
    @Nullable DecimalMark decimal,
    int skip,
    @Nullable DateOrder dateOrder) {
  public DataOptions {
    if (skip < 0) {
      throw new IllegalArgumentException("--skip: expected 0 or more lines, but got " + skip);
    }
  }
}
