package io.github.dualjit.expr;

import io.github.dualjit.tree.Caps;
import java.io.InvalidObjectException;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Caps on the work that a formula can cause. The standard ones admit a model of a million
 * variables; lower them for text from strangers.
 *
 * <pre>{@code
 * Limits strict = Limits.standard().withTextLength(10_000).withRangeTerms(10_000).withNodes(100_000);
 * }</pre>
 *
 * <p>Work past a limit is refused with an {@link IllegalArgumentException} that names it. Limits
 * are immutable, equal by value and may be shared between threads.
 */
public final class Limits implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Limits STANDARD = new Limits(Caps.STANDARD);

  /** The most characters in a formula's text. */
  private final int textLength;

  /** The most brackets and operators that may be open at one place in a text. */
  private final int nesting;

  /** The most terms that all the ranges of a text may expand to, inner and outer together. */
  private final int rangeTerms;

  /** The most nodes in a parsed tree, and in the compiler's graph with its derivatives. */
  private final int nodes;

  /** The most steps that the loops and ranges of a structured model may take with its data. */
  private final long steps;

  /** The most bytes in the arrays of a structured model. */
  private final long memory;

  /** False in a stream that was written before those two existed. */
  private final boolean limitsData;

  /** The most steps that a call may take in the loops of a Java method that end on the point. */
  private final int iterations;

  /** The most bytes that a call may keep for the derivatives of such loops. */
  private final long tape;

  /** False in a stream that was written before those two existed. */
  private final boolean limitsCode;

  private Limits(Caps caps) {
    this(
        caps.textLength(),
        caps.nesting(),
        caps.rangeTerms(),
        caps.nodes(),
        caps.steps(),
        caps.memory(),
        caps.iterations(),
        caps.tape());
  }

  private Limits(
      int textLength,
      int nesting,
      int rangeTerms,
      int nodes,
      long steps,
      long memory,
      int iterations,
      long tape) {
    this.textLength = checked("textLength", textLength);
    this.nesting = checked("nesting", nesting);
    this.rangeTerms = checked("rangeTerms", rangeTerms);
    this.nodes = checked("nodes", nodes);
    this.steps = checked("steps", steps);
    this.memory = checked("memory", memory);
    this.iterations = checked("iterations", iterations);
    this.tape = checked("tape", tape);
    limitsData = true;
    limitsCode = true;
  }

  Caps caps() {
    return new Caps(textLength, nesting, rangeTerms, nodes, steps, memory, iterations, tape);
  }

  /**
   * Gives the limits that apply unless others are chosen.
   *
   * @return 100,000,000 characters, a nesting of 1,000,000, 10,000,000 range terms, 50,000,000
   *     nodes, 4,000,000,000 steps, 16 GiB of memory, 10,000,000 iterations and 256 MiB of tape
   */
  public static Limits standard() {
    return STANDARD;
  }

  /**
   * Changes one limit.
   *
   * @param limit the most characters in a formula's text
   * @return a copy with that limit
   * @throws IllegalArgumentException if it is negative
   */
  public Limits withTextLength(int limit) {
    return new Limits(limit, nesting, rangeTerms, nodes, steps, memory, iterations, tape);
  }

  /**
   * Reads one limit.
   *
   * @return the most characters in a formula's text
   */
  public int textLength() {
    return textLength;
  }

  /**
   * Changes one limit.
   *
   * @param limit the most brackets and operators that may be open at one place in a text
   * @return a copy with that limit
   * @throws IllegalArgumentException if it is negative
   */
  public Limits withNesting(int limit) {
    return new Limits(textLength, limit, rangeTerms, nodes, steps, memory, iterations, tape);
  }

  /**
   * Reads one limit.
   *
   * @return the most brackets and operators that may be open at one place in a text
   */
  public int nesting() {
    return nesting;
  }

  /**
   * Changes one limit.
   *
   * @param limit the most terms that all the ranges of a text may expand to, inner and outer
   *     together; the steps of loops and the entries of arrays count too, if their bounds are
   *     constants
   * @return a copy with that limit
   * @throws IllegalArgumentException if it is negative
   */
  public Limits withRangeTerms(int limit) {
    return new Limits(textLength, nesting, limit, nodes, steps, memory, iterations, tape);
  }

  /**
   * Reads one limit.
   *
   * @return the most terms that all the ranges of a text may expand to, inner and outer together
   */
  public int rangeTerms() {
    return rangeTerms;
  }

  /**
   * Changes one limit.
   *
   * @param limit the most nodes in a parsed tree, and in the compiler's graph with its derivatives
   * @return a copy with that limit
   * @throws IllegalArgumentException if it is negative
   */
  public Limits withNodes(int limit) {
    return new Limits(textLength, nesting, rangeTerms, limit, steps, memory, iterations, tape);
  }

  /**
   * Reads one limit.
   *
   * @return the most nodes in a parsed tree, and in the compiler's graph with its derivatives
   */
  public int nodes() {
    return nodes;
  }

  /**
   * Changes one limit. It applies when data is bound.
   *
   * @param limit the most steps that all the loops and ranges of a structured model may take
   * @return a copy with that limit
   * @throws IllegalArgumentException if it is negative
   */
  public Limits withSteps(long limit) {
    return new Limits(textLength, nesting, rangeTerms, nodes, limit, memory, iterations, tape);
  }

  /**
   * Reads one limit.
   *
   * @return the most steps that all the loops and ranges of a structured model may take
   */
  public long steps() {
    return steps;
  }

  /**
   * Changes one limit. It applies when data is bound, to the inputs and again to the arrays that
   * are worked out from them.
   *
   * @param limit the most bytes in the arrays of a structured model
   * @return a copy with that limit
   * @throws IllegalArgumentException if it is negative
   */
  public Limits withMemory(long limit) {
    return new Limits(textLength, nesting, rangeTerms, nodes, steps, limit, iterations, tape);
  }

  /**
   * Reads one limit.
   *
   * @return the most bytes in the arrays of a structured model
   */
  public long memory() {
    return memory;
  }

  /**
   * Changes one limit. Past it, a call's results are NaN. Where both a method's reader and the
   * compiler have changed it, the lower counts.
   *
   * @param limit the most steps that one call may take in the loops of a Java method that end on a
   *     condition in {@code x}
   * @return a copy with that limit
   * @throws IllegalArgumentException if it is negative
   */
  public Limits withIterations(int limit) {
    return new Limits(textLength, nesting, rangeTerms, nodes, steps, memory, limit, tape);
  }

  /**
   * Reads one limit.
   *
   * @return the most steps that one call may take in loops that end on a condition in {@code x}
   */
  public int iterations() {
    return iterations;
  }

  /**
   * Changes one limit. It applies as {@link #withIterations} does.
   *
   * @param limit the most bytes that one call may keep for the derivatives of a Java method's loops
   *     whose steps cannot be counted in advance
   * @return a copy with that limit
   * @throws IllegalArgumentException if it is negative
   */
  public Limits withTape(long limit) {
    return new Limits(textLength, nesting, rangeTerms, nodes, steps, memory, iterations, limit);
  }

  /**
   * Reads one limit.
   *
   * @return the most bytes that one call may keep for loops whose steps cannot be counted
   */
  public long tape() {
    return tape;
  }

  private static int checked(String name, int limit) {
    return (int) checked(name, (long) limit);
  }

  private static long checked(String name, long limit) {
    if (limit < 0) {
      throw new IllegalArgumentException(
          "the " + name + " limit must be 0 or more, but was " + limit);
    }
    return limit;
  }

  /**
   * Refuses a stream with a negative limit.
   *
   * @return these limits, with the standard ones for any that the stream lacks
   * @throws InvalidObjectException if one is negative
   */
  private Object readResolve() throws InvalidObjectException {
    if ((textLength | nesting | rangeTerms | nodes | steps | memory | iterations | tape) < 0) {
      throw new InvalidObjectException("a limit is negative in " + this);
    }
    Limits known = limitsData ? this : withSteps(STANDARD.steps).withMemory(STANDARD.memory);
    return limitsCode ? known : known.withIterations(STANDARD.iterations).withTape(STANDARD.tape);
  }

  @Override
  @SuppressWarnings("exports") // users do not need the annotation
  public boolean equals(@Nullable Object other) {
    return other instanceof Limits that
        && textLength == that.textLength
        && nesting == that.nesting
        && rangeTerms == that.rangeTerms
        && nodes == that.nodes
        && steps == that.steps
        && memory == that.memory
        && iterations == that.iterations
        && tape == that.tape;
  }

  @Override
  public int hashCode() {
    return Objects.hash(textLength, nesting, rangeTerms, nodes, steps, memory, iterations, tape);
  }

  @Override
  public String toString() {
    return ("Limits[textLength=" + textLength + ", nesting=" + nesting)
        + (", rangeTerms=" + rangeTerms + ", nodes=" + nodes + ", steps=" + steps)
        + (", memory=" + memory + ", iterations=" + iterations + ", tape=" + tape + "]");
  }
}
