package io.github.dualjit.runtime;

import io.github.dualjit.graph.Port;
import io.github.dualjit.math.Reals;
import io.github.dualjit.program.Program;
import java.util.BitSet;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs a loop over strips in chunks, on one thread or on several, with the same bits. Each chunk
 * adds into zeroed arrays of its own wherever distant steps can meet, and those are added up in
 * order. Where only neighbours can meet, the even chunks run before the odd ones.
 */
public final class SharedSection extends Part {
  /**
   * How a loop is divided.
   *
   * @param bounds where among the whole scalars a chunk's first strip goes; its limit comes next
   * @param contended the numbers of the arrays of which each chunk needs its own
   * @param locals the numbers of the arrays that live within one strip
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Division(
      int strips, int chunks, boolean hasOverlap, int bounds, int[] contended, BitSet locals) {}

  private final Part loop;
  private final Division division;
  private final Frames frames;
  private final @Nullable Executor executor;
  private final Pool<Object[]> workers;
  private final Pool<Object[][]> accumulators;

  public SharedSection(Part loop, Division division, Frames frames, @Nullable Executor executor) {
    this.loop = loop;
    this.division = division;
    this.frames = frames;
    this.executor = executor;
    workers =
        new Pool<>() {
          @Override
          protected Object[] create() {
            return newWorker();
          }
        };
    accumulators =
        new Pool<>() {
          @Override
          protected Object[][] create() {
            return new Object[executor == null ? 1 : division.chunks][division.contended.length];
          }
        };
  }

  private boolean isOwn(int array) {
    return array < Program.FIRST_FREE || division.locals.get(array);
  }

  private Object[] newWorker() {
    Object[] arrays = new Object[frames.count()];
    for (int array = Program.SCALARS; array < arrays.length; array++) {
      if (isOwn(array) && array != Program.REGISTERS) {
        arrays[array] = frames.newArray(array);
      }
    }
    return arrays;
  }

  @Override
  public void steps(Object x, Object v, Object a, Object b, Object parameters, Object[] arrays) {
    boolean isOrdered = division.hasOverlap || division.contended.length > 0;
    if (division.chunks == 1 || (executor == null && !isOrdered)) {
      setShare(arrays, 0, division.strips);
      loop.steps(x, v, a, b, parameters, arrays);
      return;
    }
    Pool.Lease<Object[][]> lease = accumulators.lease();
    try {
      int stride = division.hasOverlap ? 2 : 1;
      for (int first = 0; first < stride; first++) {
        if (executor != null) {
          share(executor, first, stride, lease.item(), x, v, a, b, parameters, arrays);
        }
        for (int chunk = first; chunk < division.chunks; chunk += stride) {
          Object[] own = lease.item()[executor == null ? 0 : chunk];
          if (executor == null) {
            runChunk(chunk, own, x, v, a, b, parameters, arrays);
          }
          for (int i = 0; i < own.length; i++) {
            Reals.addTo(own[i], array(division.contended[i], a, b, arrays));
          }
        }
      }
    } finally {
      lease.release();
    }
  }

  private void share(
      Executor threads,
      int first,
      int stride,
      Object[][] own,
      Object x,
      Object v,
      Object a,
      Object b,
      Object p,
      Object[] arrays) {
    Tasks.run(
        threads,
        (division.chunks - first + stride - 1) / stride,
        task -> {
          int chunk = first + task * stride;
          Pool.Lease<Object[]> lease = workers.lease();
          try {
            runChunk(chunk, own[chunk], x, v, a, b, p, joined(lease.item(), arrays));
          } finally {
            lease.release();
          }
        });
  }

  /** Gives a worker the call's scalars, and the arrays that all chunks share. */
  private Object[] joined(Object[] worker, Object[] arrays) {
    for (int array = Program.FIRST_FREE; array < arrays.length; array++) {
      if (!isOwn(array)) {
        worker[array] = arrays[array];
      }
    }
    Object scalars = arrays[Program.SCALARS];
    Reals.copy(scalars, 0, worker[Program.SCALARS], 0, Reals.length(scalars));
    long[] wholes = (long[]) arrays[Program.WHOLES];
    System.arraycopy(wholes, 0, worker[Program.WHOLES], 0, wholes.length);
    return worker;
  }

  private void runChunk(
      int chunk, Object[] own, Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    long strips = division.strips;
    setShare(arrays, strips * chunk / division.chunks, strips * (chunk + 1) / division.chunks);
    Object first = a;
    Object second = b;
    for (int i = 0; i < own.length; i++) {
      Object whole = array(division.contended[i], a, b, arrays);
      if (own[i] == null) {
        own[i] = Reals.newArray(whole instanceof float[], Reals.length(whole));
      }
      Reals.clear(own[i]);
      first = division.contended[i] == Port.FIRST_OUTPUT.number() ? own[i] : first;
      second = division.contended[i] == Port.SECOND_OUTPUT.number() ? own[i] : second;
    }
    exchange(own, arrays);
    try {
      loop.steps(x, v, first, second, p, arrays);
    } finally {
      exchange(own, arrays);
    }
  }

  private void exchange(Object[] own, Object[] arrays) {
    for (int i = 0; i < own.length; i++) {
      int array = division.contended[i];
      if (array >= Program.FIRST_FREE) {
        Object whole = arrays[array];
        arrays[array] = own[i];
        own[i] = whole;
      }
    }
  }

  private void setShare(Object[] arrays, long from, long to) {
    long[] wholes = (long[]) arrays[Program.WHOLES];
    wholes[division.bounds] = from;
    wholes[division.bounds + 1] = to;
  }

  private static Object array(int number, Object a, Object b, Object[] arrays) {
    return number >= Program.FIRST_FREE
        ? arrays[number]
        : number == Port.FIRST_OUTPUT.number() ? a : b;
  }
}
