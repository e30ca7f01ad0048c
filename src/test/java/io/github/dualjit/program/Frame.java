package io.github.dualjit.program;

import io.github.dualjit.bytecode.Emission;
import io.github.dualjit.bytecode.KernelWriter;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.interpreter.Interpreter;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.runtime.Scratch;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A set of arrays for steps to run on. */
final class Frame {
  static final int POINT = 0;
  static final int OUT = 2;
  static final int A = Program.FIRST_FREE;
  static final int B = A + 1;
  static final int INTS = A + 2;

  /** Ints from 0 up to but not including {@link #SMALL}, which nothing writes. */
  static final int TABLE = A + 3;

  static final int SMALL = 8;
  static final int LENGTH = 2400;
  static final List<Integer> REALS = List.of(POINT, OUT, Program.SCALARS, A, B);

  final Object[] arrays = new Object[TABLE + 1];
  private final boolean single;

  /** All zeros. */
  Frame(boolean single) {
    this.single = single;
    REALS.forEach(array -> arrays[array] = Reals.newArray(single, LENGTH));
    arrays[Program.BLOCK_WORK] = Scratch.newBlockWork(single, LENGTH);
    arrays[Program.WHOLES] = new long[LENGTH];
    arrays[INTS] = new int[LENGTH];
    arrays[TABLE] = new int[LENGTH];
  }

  static Frame random(boolean single, long seed) {
    Frame frame = new Frame(single);
    Random random = new Random(seed);
    for (int i = 0; i < LENGTH; i++) {
      for (int array : REALS) {
        Reals.set(frame.arrays[array], i, random.nextGaussian());
      }
      frame.wholes()[i] = random.nextLong() >> random.nextInt(Long.SIZE);
      frame.ints(INTS)[i] = random.nextInt() >> random.nextInt(Integer.SIZE);
      frame.ints(TABLE)[i] = random.nextInt(SMALL);
    }
    return frame;
  }

  static Part part(Backend backend, List<Step> steps, boolean single) {
    Emission emission = new Emission(Emission.LONGEST_METHOD, false, null);
    return backend == Backend.INTERPRETER
        ? new Interpreter(steps, single)
        : new KernelWriter(emission, Budget.unlimited(), single).part(steps);
  }

  Frame run(Backend backend, Step... steps) {
    return run(part(backend, List.of(steps), single));
  }

  Frame run(Part part) {
    part.steps(arrays[0], arrays[1], arrays[2], arrays[3], arrays[4], arrays);
    return this;
  }

  Frame with(int array, double... values) {
    Reals.copy(values, 0, arrays[array], 0, values.length);
    return this;
  }

  double[] reals(int array, int count) {
    return IntStream.range(0, count).mapToDouble(i -> Reals.get(arrays[array], i)).toArray();
  }

  long[] wholes() {
    return (long[]) arrays[Program.WHOLES];
  }

  int[] ints(int array) {
    return (int[]) arrays[array];
  }
}
