package io.github.dualjit.interpreter;

import io.github.dualjit.op.Op;
import io.github.dualjit.schedule.Step;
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
  private static final Map<Op, BlockCall> LINKED = new HashMap<>();

  private final Object function;

  /** A function's forms for double and float are different operations. */
  static synchronized BlockCall of(Step.Block step, boolean single) {
    BlockCall call = LINKED.get(step.op());
    if (call == null) {
      call = new BlockCall(step, single);
      LINKED.put(step.op(), call);
    }
    return call;
  }

  private BlockCall(Step.Block step, boolean single) {
    int arity = step.arguments().length;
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
                  lookup.findStatic(step.op().blockOwner(), "block", type),
                  type)
              .getTarget()
              .invoke();
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("cannot link the block form of " + step.op(), e);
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
