package io.github.dualjit.bytecode;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How classes are written.
 *
 * @param methodBytes the most bytecode in a method
 * @param usesVectors whether loops and sums call the Vector API
 * @param copies where to add each class file, if anyone wants to read them
 */
public record Emission(int methodBytes, boolean usesVectors, @Nullable List<byte[]> copies) {
  /** HotSpot never compiles a longer method. */
  public static final int LONGEST_METHOD = 8000;

  public static final Emission PLAIN = new Emission(LONGEST_METHOD, false, null);

  void written(byte[] classFile) {
    if (copies != null) {
      copies.add(classFile);
    }
  }
}
