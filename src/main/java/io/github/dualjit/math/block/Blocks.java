package io.github.dualjit.math.block;

/**
 * What the whole-block functions share.
 *
 * <p>Each has {@code scalar} for one double, {@code single} for one widened float, and {@code
 * block} for elements {@code 0} to {@code count - 1} of an array. A block's elements equal the
 * one-number forms bit for bit. Its result must be neither an argument nor a work array.
 */
public final class Blocks {
  /** How many arrays of at least {@code count} elements a block function may overwrite. */
  public static final int WORK_ARRAYS = 4;

  private Blocks() {}
}
