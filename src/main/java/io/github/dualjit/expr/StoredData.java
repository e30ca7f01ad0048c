package io.github.dualjit.expr;

import io.github.dualjit.binding.DataArray;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.util.Arrays;

/** Writes and reads one bound value, as {@link SerialModel} describes. */
final class StoredData {
  private static final int NUMBER = 0;
  private static final int REALS = 1;
  private static final int WHOLES = 2;

  private StoredData() {}

  static void write(DataOutputStream out, Object value) throws IOException {
    if (!(value instanceof DataArray array)) {
      out.writeByte(NUMBER);
      out.writeDouble(((Number) value).doubleValue());
      return;
    }
    out.writeByte(array.wholes().length > 0 ? WHOLES : REALS);
    out.writeInt(array.dimensions().length);
    for (int dimension : array.dimensions()) {
      out.writeInt(dimension);
    }
    for (int entry : array.wholes()) {
      out.writeInt(entry);
    }
    for (double entry : array.reals()) {
      out.writeDouble(entry);
    }
  }

  static Object read(DataInputStream in) throws IOException {
    int tag = in.readUnsignedByte();
    if (tag == NUMBER) {
      return in.readDouble();
    }
    if (tag > WHOLES) {
      throw new InvalidObjectException("expected a number or an array, but found the tag " + tag);
    }
    int[] dimensions = readInts(in, in.readInt());
    boolean isEmpty = false;
    for (int dimension : dimensions) {
      if (isEmpty ? dimension != DataArray.ANY : dimension < 0) {
        throw new InvalidObjectException("expected a dimension, but found " + dimension);
      }
      isEmpty |= dimension == 0;
    }
    long entries = DataArray.entries(dimensions);
    return new DataArray(
        dimensions,
        readDoubles(in, tag == REALS ? entries : 0),
        readInts(in, tag == WHOLES ? entries : 0));
  }

  /** Memory grows only as the numbers arrive. */
  static double[] readDoubles(DataInputStream in, long count) throws IOException {
    double[] numbers = new double[0];
    for (int i = 0; i < count; i++) {
      if (i == numbers.length) {
        numbers = Arrays.copyOf(numbers, grown(i, count));
      }
      numbers[i] = in.readDouble();
    }
    return numbers;
  }

  private static int[] readInts(DataInputStream in, long count) throws IOException {
    int[] numbers = new int[0];
    for (int i = 0; i < count; i++) {
      if (i == numbers.length) {
        numbers = Arrays.copyOf(numbers, grown(i, count));
      }
      numbers[i] = in.readInt();
    }
    return numbers;
  }

  private static int grown(int length, long count) {
    return Math.toIntExact(Math.min(count, 2L * length + 16));
  }
}
