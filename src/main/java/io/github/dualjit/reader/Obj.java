package io.github.dualjit.reader;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object or an array: one that the code has made, or what it sees of a captured one. */
abstract sealed class Obj implements Val permits Instance, ArrayObj {
  private static final @Nullable Val[] NO_CELLS = {};

  /** The user's object, which is never changed. For static fields, their layout. */
  final @Nullable Object host;

  /** Later objects have greater ones. It is 0 for what outlives a call. */
  final long birth;

  /** The guard under which it was made. */
  final int guard;

  /** Changes with each write, and with each undoing of one. */
  int version;

  /** The heap's clock when it was last used. */
  long lastUse;

  /**
   * If it only stands for an object, so that its identity means nothing: the site of the loop that
   * made it so, which is negated for a member of a family; or {@link Boxes#BOXED}.
   */
  long copiedBy;

  /** The objects that may be the same as this one, among them itself. */
  List<Obj> kin = List.of();

  /** Whether one of those has been written, which leaves its contents in doubt. */
  boolean isRetired;

  /** Set once it has been given to code that was not read, and may have changed it. */
  @Nullable Cause spoiled;

  // What has been written. An empty cell holds what the object began with.
  private @Nullable Val[] cells = NO_CELLS;
  private int filled;

  Obj(@Nullable Object host, long birth, int guard) {
    this.host = host;
    this.birth = birth;
    this.guard = guard;
  }

  abstract Class<?> type();

  /** How many fields or entries it has, at most. */
  abstract int size();

  abstract Class<?> typeOf(int cell);

  final @Nullable Val cell(int index) {
    return cells.length == 0 ? null : cells[index];
  }

  final boolean hasCells() {
    return filled > 0;
  }

  /** Only the {@link Journal} may do this to an object that others can see. */
  final void setCell(int index, @Nullable Val value) {
    cells = cells.length == 0 ? new Val[size()] : cells;
    filled += (value == null ? 0 : 1) - (cells[index] == null ? 0 : 1);
    cells[index] = value;
    version++;
  }
}
