package io.github.dualjit.cli.data;

import java.util.List;
import java.util.function.Consumer;

/** Gathers one column's values. A row is tried in every column before it is kept in any. */
interface ValueColumn {
  /** Whether the row has a value here. */
  boolean tryRow(Row row);

  /** Keeps the value of the row just tried. */
  void keep(Row row);

  /** What a cell should hold, as in "a finite number". */
  String expected();

  /** The numbers, once all the columns have been read. */
  double[] finish(List<ValueColumn> all, Consumer<String> notes);
}
