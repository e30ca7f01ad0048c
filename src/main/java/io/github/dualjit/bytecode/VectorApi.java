package io.github.dualjit.bytecode;

/**
 * The JVM's Vector API, which only a flag can turn on. No source names it, so that nothing else
 * needs the flag. This class is loaded when a kernel first asks for it.
 */
public final class VectorApi {
  private static final String MODULE = "jdk.incubator.vector";
  static final String PACKAGE = "jdk/incubator/vector/";

  /** The bits in the processor's vectors, or 0 without the module. */
  static final int BITS = findBits();

  private VectorApi() {}

  /** Whether generated code can use it. The first answer of no comes with a warning. */
  public static boolean isUsable() {
    return BITS >= 2 * Double.SIZE;
  }

  private static int findBits() {
    Module module = ModuleLayer.boot().findModule(MODULE).orElse(null);
    if (module == null) {
      System.getLogger("io.github.dualjit")
          .log(
              System.Logger.Level.WARNING,
              "Backend.VECTOR runs as BYTECODE, because the JVM was started without --add-modules "
                  + MODULE);
      return 0;
    }
    VectorApi.class.getModule().addReads(module);
    try {
      Object species =
          Class.forName(module, MODULE + ".DoubleVector").getField("SPECIES_PREFERRED").get(null);
      Class<?> type = Class.forName(module, MODULE + ".VectorSpecies");
      return (Integer) type.getMethod("vectorBitSize").invoke(species);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JVM's Vector API is not the one that DualJIT knows", e);
    }
  }
}
