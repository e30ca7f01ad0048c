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
  INTERPRETER
}
