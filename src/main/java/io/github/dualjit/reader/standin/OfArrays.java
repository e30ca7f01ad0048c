package io.github.dualjit.reader.standin;

import java.util.Arrays;

/** For {@link Arrays} and {@link System#arraycopy}. */
public final class OfArrays {
  /** Up to this length a sort compares fixed pairs, which needs no subscript that depends on x. */
  private static final int LONGEST_NETWORK = 16;

  private OfArrays() {}

  /** The reader goes by the class of an array and not by an opcode, so this serves every type. */
  static void copy(Object[] source, int from, Object[] target, int to, int count) {
    for (int i = 0; i < count; i++) {
      target[to + i] = source[from + i];
    }
  }

  private static void checkRange(int length, int from, int to) {
    if (from < 0 || from > to || to > length) {
      throw new IllegalArgumentException();
    }
  }

  static int binarySearch(double[] sorted, double key) {
    return binarySearch(sorted, 0, sorted.length, key);
  }

  static int binarySearch(double[] sorted, int from, int to, double key) {
    checkRange(sorted.length, from, to);
    int first = from;
    for (int last = to - 1; first <= last; ) {
      int middle = first + (last - first) / 2;
      int order = OfNumbers.compare(sorted[middle], key);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        first = middle + 1;
      } else {
        last = middle - 1;
      }
    }
    return ~first;
  }

  static void sort(double[] numbers) {
    sort(numbers, 0, numbers.length);
  }

  static void sort(double[] numbers, int from, int to) {
    checkRange(numbers.length, from, to);
    int count = to - from;
    if (count <= LONGEST_NETWORK) {
      for (int i = 1; i < count; i++) {
        for (int j = from + i; j > from; j--) {
          order(numbers, j - 1, j);
        }
      }
      return;
    }
    for (int root = count / 2 - 1; root >= 0; root--) {
      sift(numbers, from, root, count);
    }
    for (int end = count - 1; end > 0; end--) {
      order(numbers, from, from + end);
      sift(numbers, from, 0, end);
    }
  }

  /** Puts two entries in order, and returns whether they were not. */
  private static boolean order(double[] numbers, int low, int high) {
    double a = numbers[low];
    double b = numbers[high];
    boolean swaps = OfNumbers.precedes(b, a);
    numbers[low] = swaps ? b : a;
    numbers[high] = swaps ? a : b;
    return swaps;
  }

  /** Lets an entry sink in a heap whose greatest entry is its first. */
  private static void sift(double[] heap, int start, int root, int size) {
    for (int parent = root, child = 2 * root + 1;
        child < size;
        parent = child, child += child + 1) {
      if (child + 1 < size && OfNumbers.precedes(heap[start + child], heap[start + child + 1])) {
        child++;
      }
      if (!order(heap, start + child, start + parent)) {
        return;
      }
    }
  }

  static Doubles stream(double[] numbers) {
    return stream(numbers, 0, numbers.length);
  }

  static Doubles stream(double[] numbers, int from, int to) {
    checkRange(numbers.length, from, to);
    return Ints.range(from, to).mapToDouble(i -> numbers[i]);
  }

  static Ints stream(int[] numbers) {
    return stream(numbers, 0, numbers.length);
  }

  static Ints stream(int[] numbers, int from, int to) {
    checkRange(numbers.length, from, to);
    return Ints.range(from, to).map(i -> numbers[i]);
  }

  static Items stream(Object[] items) {
    return stream(items, 0, items.length);
  }

  static Items stream(Object[] items, int from, int to) {
    checkRange(items.length, from, to);
    return Ints.range(from, to).mapToObj(i -> items[i]);
  }
}
