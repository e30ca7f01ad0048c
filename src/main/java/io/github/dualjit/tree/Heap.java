package io.github.dualjit.tree;

/** Refuses work that needs more memory than the JVM will ever have. */
public final class Heap {
  private Heap() {}

  public static long bytes() {
    return Runtime.getRuntime().maxMemory();
  }

  /** Ends a sentence about what takes more memory than there is. */
  public static String excess(long bytes) {
    return bytes + " bytes, but the heap holds " + bytes() + "; raise -Xmx";
  }

  /** The bytes must be a lower bound, so that nothing is refused that could have been done. */
  public static void require(String size, long bytes, String mend) {
    if (bytes > bytes()) {
      throw refusal(size, bytes, mend);
    }
  }

  public static IllegalArgumentException refusal(String size, long bytes, String mend) {
    return new IllegalArgumentException(
        size + ": that takes at least " + excess(bytes) + ", or " + mend);
  }
}
