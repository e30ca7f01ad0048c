package io.github.dualjit.kernel;

/**
 * What runs a kernel. With the same options, the back ends agree bit for bit.
 *
 * <p>This enum may gain constants.
 */
public enum Backend {
  /** The default: a generated hidden class, which the JVM compiles like any other. */
  BYTECODE,

  /** An interpreter, which generates no class and is slower per call. */
  INTERPRETER,

  /**
   * A generated class whose loops use the Vector API. It is the fastest once HotSpot has compiled
   * it; for one to several seconds before that, it is the slowest, and allocates. The JVM needs the
   * flag {@code --add-modules jdk.incubator.vector}. Without that, this runs as {@link #BYTECODE}
   * and logs one warning.
   */
  VECTOR
}
