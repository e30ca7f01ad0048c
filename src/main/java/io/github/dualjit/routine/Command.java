package io.github.dualjit.routine;

import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command of a {@link Routine}. Arithmetic is not commanded: the ints here are nodes of the
 * routine's graph, which are computed wherever their leaves allow. Commands define those leaves.
 */
public sealed interface Command {
  /** Begins an array's life, which lasts to the end of the body. */
  record Allocate(Storage storage, boolean zeroed, Place place) implements Command {
    public Allocate(Storage storage, boolean zeroed) {
      this(storage, zeroed, Place.NOWHERE);
    }
  }

  record Load(int value, Access from) implements Command {}

  record Store(Access to, int value) implements Command {}

  record AddTo(Access to, int value) implements Command {}

  /**
   * Reduces {@code count} neighbouring entries. It has no derivative.
   *
   * @param times where the factors of a sum's terms begin, if it has any
   */
  record Reduce(int value, Reduction reduction, Access from, @Nullable Access times, int count)
      implements Command {
    public Reduce(int value, Reduction reduction, Access from, int count) {
      this(value, reduction, from, null, count);
    }
  }

  /** Copies {@code count} neighbouring entries. */
  record Copy(Access from, Access to, int count) implements Command {}

  /** A whole-block function of the first {@code count} entries of some arrays. */
  record Block(Op op, List<Storage> arguments, Storage result, int count) implements Command {}

  /**
   * Adds a term for each step of a loop.
   *
   * @param isValue whether a value depends on it, so that all kernels must add in one order
   */
  record Sum(int result, int initial, int term, boolean isValue) {}

  /** A number that each step of a loop hands to the next. {@code current} is its leaf inside. */
  record Carry(int result, int initial, int current, int next) {}

  /** A counted loop. The results of its sums and carries are leaves after it. */
  record Loop(Range range, List<Command> body, List<Sum> sums, List<Carry> carries)
      implements Command {
    public static Loop of(Range range, List<Command> body) {
      return new Loop(range, body, List.of(), List.of());
    }

    public Loop with(List<Command> otherBody) {
      return new Loop(range, otherBody, sums, carries);
    }

    public Loop with(Range otherRange) {
      return new Loop(otherRange, body, sums, carries);
    }

    public Loop over(int from, int to) {
      return with(range.over(range.index(), from, to));
    }

    /** What its sums, and then its carries, start from. */
    public int[] initials() {
      int[] initials = new int[sums.size() + carries.size()];
      for (int i = 0; i < initials.length; i++) {
        initials[i] =
            i < sums.size() ? sums.get(i).initial() : carries.get(i - sums.size()).initial();
      }
      return initials;
    }

    /** The same loop with other {@link #initials}, and other leaves for its results. */
    public Loop between(int[] initials, int[] results) {
      List<Sum> otherSums = new ArrayList<>();
      List<Carry> otherCarries = new ArrayList<>();
      int i = 0;
      for (Sum sum : sums) {
        otherSums.add(new Sum(results[i], initials[i++], sum.term(), sum.isValue()));
      }
      for (Carry carry : carries) {
        otherCarries.add(new Carry(results[i], initials[i++], carry.current(), carry.next()));
      }
      return new Loop(range, body, otherSums, otherCarries);
    }

    public int index() {
      return range.index();
    }
  }

  /** A leaf after a branch, with its value from each arm. */
  record Merge(int result, int then, int otherwise) {}

  /**
   * Runs one of two arms.
   *
   * @param label tells branches apart. An adjoint branch has the complement of its origin's, and
   *     may name the values of the origin's arms
   */
  record Branch(
      int condition,
      List<Command> then,
      List<Command> otherwise,
      List<Merge> merges,
      int label,
      Place place)
      implements Command {
    public Branch with(List<Command> otherThen, List<Command> otherOtherwise) {
      return new Branch(condition, otherThen, otherOtherwise, merges, label, place);
    }
  }
}
