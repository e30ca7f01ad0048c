package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import java.util.List;
import java.util.Locale;

/** A way to do a workload's work. */
public enum Contestant {
  /** The default kernel. */
  MASKED,
  UNMASKED,
  INTERPRETER,
  /** The default kernel but for its back end, in a JVM with the Vector API. */
  VECTOR,
  /** The default kernel of a model that was read from a Java method. */
  FROM_CODE,
  /** In a Python process. */
  JAX,
  /** CasADi's generated C, called from a Python process. */
  CASADI,
  /** A textbook tree walker on dual-number objects. */
  WALKER,
  HIPPARCHUS,
  /** A plain loop on {@link Math}. */
  HAND,
  /** The same loop, with half of its rows on a second thread. */
  HAND_IN_TWO_THREADS,
  /** The default kernel on an executor. */
  TWO_THREADS,
  /** The default kernel, through the adapter that hands a solver n + 1 rotated rows. */
  REDUCED,
  /** Forward differences of a hand-written value. */
  DIFFERENCES,
  ROUNDER,
  /** {@code out[i] = (float) in[i]} into a {@code double[]}. */
  CAST_TO_DOUBLES,
  /** The same into a {@code float[]}. */
  CAST_TO_FLOATS;

  /** Those that run outside the JVM, and check their own results. */
  public static final List<Contestant> PEERS = List.of(JAX, CASADI);

  /** Returns the name in results and on the command line. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the contestant with an {@link #id()}. */
  public static Contestant named(String id) {
    return valueOf(id.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** Returns the compiler of a contestant that is one of our kernels. */
  public Jit jit() {
    return switch (this) {
      case MASKED, FROM_CODE, TWO_THREADS, REDUCED -> Jit.standard();
      case UNMASKED -> Jit.standard().with(NanMode.UNMASKED);
      case INTERPRETER -> Jit.standard().with(Backend.INTERPRETER);
      case VECTOR -> Jit.standard().with(Backend.VECTOR);
      default -> throw new IllegalArgumentException(id() + " is not a kernel");
    };
  }
}
