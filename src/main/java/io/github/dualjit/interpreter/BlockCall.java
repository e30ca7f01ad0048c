package io.github.dualjit.interpreter;

import io.github.dualjit.op.Op;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Calls a whole-block function through an interface, which unlike a handle never allocates. */
final class BlockCall {
  interface Unary {
    void block(Object x, Object result, Object work, int count);
  }

  interface Binary {
    void block(Object x, Object y, Object result, Object work, int count);
  }

  // A lambda's class is never unloaded, so each of the few functions is linked only once.
  private static final Map<Op, BlockCall> FOR_DOUBLES = new HashMap<>();
  private static final Map<Op, BlockCall> FOR_FLOATS = new HashMap<>();

  private final Object function;

  static synchronized BlockCall of(Op op, boolean single) {
    Map<Op, BlockCall> linked = single ? FOR_FLOATS : FOR_DOUBLES;
    BlockCall call = linked.get(op);
    if (call == null) {
      call = new BlockCall(op, single);
      linked.put(op, call);
    }
    return call;
  }

  private BlockCall(Op op, boolean single) {
    int arity = op.arity();
    Class<?> array = single ? float[].class : double[].class;
    MethodType type =
        MethodType.methodType(void.class, Collections.nCopies(arity + 1, array))
            .appendParameterTypes(array.arrayType(), int.class);
    MethodType factory = MethodType.methodType(arity == 1 ? Unary.class : Binary.class);
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    try {
      function =
          LambdaMetafactory.metafactory(
                  lookup,
                  "block",
                  factory,
                  type.erase(),
                  lookup.findStatic(op.blockOwner(), "block", type),
                  type)
              .getTarget()
              .invoke();
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("cannot link the block form of " + op, e);
    }
  }

  /** A function of one argument ignores {@code y}. */
  void run(Object x, Object y, Object result, Object work, int count) {
    if (function instanceof Unary unary) {
      unary.block(x, result, work, count);
    } else {
      ((Binary) function).block(x, y, result, work, count);
    }
  }
}
