package io.github.dualjit.cli.data;

import java.util.Locale;

/** The order of day, month and year in a date that is all numbers. */
public enum DateOrder {
  DMY,
  MDY,
  YMD;

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
