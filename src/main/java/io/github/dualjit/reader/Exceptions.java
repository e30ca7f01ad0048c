package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.MethodCode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a throw into a failure, unless it is certain and the code catches it. */
final class Exceptions {
  /** An exception on its way to a handler. */
  static final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Obj exception;

    Thrown(Obj exception) {
      super(null, null, false, false);
      this.exception = exception;
    }
  }

  private record Catch(Frame frame, MethodCode.Handler handler) {}

  private final Reading reading;
  private final Emitter emitter;
  private @Nullable Cause latest;

  Exceptions(Reading reading) {
    this.reading = reading;
    emitter = reading.emitter;
  }

  /** The cause of refusing a method none of whose paths returns. */
  Cause always() {
    return Objects.requireNonNull(latest);
  }

  boolean mayBeCaught() {
    return catchOf(null) != null;
  }

  /** The first handler that could catch an exception, of any type for null, and go on. */
  private @Nullable Catch catchOf(@Nullable Class<?> thrown) {
    Class<?> type = thrown;
    for (Frame frame = reading.frame; frame != null; frame = frame.caller) {
      for (MethodCode.Handler handler : frame.code.handlers) {
        if (handler.covers(frame.position) && (type == null || catches(handler, type, frame))) {
          if (!frame.code.isDoomed(handler.position())) {
            return new Catch(frame, handler);
          }
          type = handler.type() == null ? type : null;
        }
      }
    }
    return null;
  }

  private static boolean catches(MethodCode.Handler handler, Class<?> type, Frame frame) {
    String name = handler.type();
    return name == null || Classes.named(name, frame.method.owner).isAssignableFrom(type);
  }

  /** Where a frame handles an exception. If it does not, this throws it on. */
  int handlerFor(Thrown thrown, Frame frame) {
    for (MethodCode.Handler handler : frame.code.handlers) {
      if (handler.covers(frame.position) && catches(handler, thrown.exception.type(), frame)) {
        return handler.position();
      }
    }
    throw thrown;
  }

  /** Ends the path, where nothing catches what it throws. */
  PathEnd fail() {
    return fail("an exception");
  }

  private PathEnd fail(String what) {
    latest =
        reading.cause(
            "the method throws "
                + what
                + " whatever x is; check the number of variables and the data",
            0);
    emitter.fail(emitter.guard, reading.place());
    return PathEnd.INSTANCE;
  }

  /** Gives what to throw, in order to have the path throw a new exception of this class. */
  RuntimeException raise(Class<?> type) {
    return raise(reading.heap.newInstance(reading.classes.layout(type)));
  }

  RuntimeException raise(Val exception) {
    Obj known = reading.choices.resolve(exception) instanceof Obj object ? object : null;
    Catch catcher = catchOf(known == null ? null : known.type());
    if (catcher == null) {
      return fail(known == null ? "an exception" : known.type().getSimpleName());
    }
    Frame.Entered entered = catcher.frame.tries.get(catcher.handler.start());
    return known != null
            && entered != null
            && entered.guard() == emitter.guard
            && entered.body().equals(emitter.body)
        ? new Thrown(known)
        : uncertain(catcher, emitter.guard);
  }

  private Refusal uncertain(Catch catcher, int when) {
    Frame.Entered entered = catcher.frame.tries.get(catcher.handler.start());
    int condition =
        reading.guards.node(entered == null ? when : reading.guards.given(when, entered.guard()));
    String mend = "test the condition with an if";
    return reading.graph.isConstant(condition)
        ? reading.refusal("an exception that is caught leaves a loop; " + mend, emitter.body.site)
        : new Refusal(reading.needsConstant(condition, "an exception that is caught", mend));
  }

  /**
   * Has the path throw where a guard holds, an exception of any class for null. A check on poison
   * is left out with its effect.
   */
  void check(int fails, @Nullable Class<?> type) {
    int when = reading.guards.and(emitter.guard, fails);
    if (when == emitter.guard) {
      throw type == null ? raise(Val.Mark.NULL) : raise(type);
    }
    if (when != Guards.NEVER && !reading.origins.isPoisoned(reading.guards.node(when))) {
      Catch catcher = catchOf(type);
      if (catcher != null) {
        throw uncertain(catcher, when);
      }
      emitter.fail(when, reading.place());
    }
  }
}
