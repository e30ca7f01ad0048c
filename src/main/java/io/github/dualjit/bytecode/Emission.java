package io.github.dualjit.bytecode;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How classes are written.
 *
 * @param methodBytes the most bytecode in a method
 * @param copies where to add each class file, if anyone wants to read them
 */
public record Emission(int methodBytes, @Nullable List<byte[]> copies) {
  /** HotSpot never compiles a longer method. */
  public static final int LONGEST_METHOD = 8000;

  void written(byte[] classFile) {
    if (copies != null) {
      copies.add(classFile);
    }
  }
}
