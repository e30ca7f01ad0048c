package io.github.dualjit.runtime;

/** The slow path: computes a kernel's derivatives again, by forward dual arithmetic. */
public interface Definition {
  /** For a program that has no check. */
  Definition NEVER_NEEDED =
      new Definition() {
        @Override
        public void redo(Object x, Object v, Object a, Object b, Object parameters) {
          throw new IllegalStateException("a program without a check failed it");
        }
      };

  /** Overwrites the derivatives in the output ports, and leaves the values as they are. */
  void redo(Object x, Object v, Object a, Object b, Object parameters);
}
