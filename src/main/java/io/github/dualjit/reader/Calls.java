package io.github.dualjit.reader;

import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;

import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.Lambda;
import io.github.dualjit.reader.classes.Layout;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** Decides what a call comes to: an operation, other code in its place, or the method's own. */
final class Calls {
  private static final Set<String> LOGGERS =
      Set.of(
          "org.slf4j.Logger",
          "org.apache.logging.log4j.Logger",
          "org.apache.log4j.Category",
          "org.apache.commons.logging.Log");

  private final Reading reading;
  private final Classes classes;
  private final MathCalls math;
  private final Intrinsics intrinsics;
  private final Map<Class<?>, Lambda> lambdas = new HashMap<>();

  Calls(Reading reading) {
    this.reading = reading;
    classes = reading.classes;
    math = new MathCalls(reading);
    intrinsics = new Intrinsics(reading);
  }

  Instance allocate(Class<?> type) {
    return reading.heap.newInstance(classes.layout(StandIns.classFor(type)));
  }

  Val construct(Callee constructor, Val... arguments) {
    Val[] all = new Val[arguments.length + 1];
    all[0] = allocate(constructor.owner);
    System.arraycopy(arguments, 0, all, 1, arguments.length);
    Val made = call(constructor, all);
    return made == Val.Mark.VOID ? all[0] : made;
  }

  /** A virtual call. The receiver is the first argument. */
  Val dispatch(Callee method, Val... arguments) {
    if (LOGGERS.contains(method.owner.getName())) {
      return reading.jdk.unmade(method, arguments, true);
    }
    return reading.references.follow(
        arguments[0],
        receiver -> {
          Val[] own = arguments.clone();
          own[0] = receiver;
          return receiver instanceof Val.Unknown unknown
              ? onUnknown(method, unknown, own)
              : onKnown(method, own);
        });
  }

  private Val onUnknown(Callee method, Val.Unknown receiver, Val[] arguments) {
    boolean mayBeKnown = receiver.cause().loop() != 0 || CapturedCollections.mayChange(method);
    if (mayBeKnown && !RealCalls.isValueClass(method.owner) && !method.name.equals("toString")) {
      throw reading.mayBeNamed(receiver);
    } else if (!Classes.isJdk(method.owner) && !JdkCalls.isHarmless(method)) {
      reading.heap.noteUnseenCall(receiver, method.owner);
    }
    return reading.jdk.unmade(method, arguments, JdkCalls.isHarmless(method));
  }

  private Val onKnown(Callee method, Val[] arguments) {
    Obj sample = reading.references.sample(arguments[0]);
    Lambda lambda = sample instanceof Instance own ? lambdaOf(own) : null;
    if (lambda != null && lambda.method().equals(method.name) && !method.hasCode()) {
      return apply(lambda, ((Instance) sample).layout, method, arguments);
    }
    return call(
        method.isPrivate() || isAnsweredByStandIn(method, sample)
            ? method
            : classes.method(sample.type(), method.name, method.descriptor),
        arguments);
  }

  private static boolean isAnsweredByStandIn(Callee method, Obj receiver) {
    return StandIns.isStandIn(receiver.type()) && !method.owner.isAssignableFrom(receiver.type());
  }

  private @Nullable Lambda lambdaOf(Instance object) {
    Object host = object.host;
    if (host == null || !Lambda.isLambda(object.type()) || Classes.isJdk(object.type())) {
      return object.layout.lambda;
    }
    return lambdas.computeIfAbsent(object.type(), type -> Lambda.of(host, classes));
  }

  private Val apply(Lambda lambda, Layout captures, Callee called, Val[] given) {
    Handle handle = lambda.target();
    Callee target =
        classes.method(
            Classes.named(handle.getOwner(), lambda.user()), handle.getName(), handle.getDesc());
    int receivers = target.isStatic() || target.isConstructor() ? 0 : 1;
    Val[] arguments = new Val[receivers + target.parameters.size()];
    int captured = captures.fields.size();
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          i < captured
              ? reading.fields.get(given[0], captures.fields.get(i))
              : reading.boxes.convert(
                  given[i - captured + 1],
                  primitiveOf(called.parameters.get(i - captured)),
                  i < receivers ? Object.class : primitiveOf(target.parameters.get(i - receivers)));
    }
    if (target.isConstructor()) {
      return reading.boxes.convert(
          construct(target, arguments), Object.class, primitiveOf(called.result));
    }
    Val result =
        receivers == 0 || handle.getTag() == H_INVOKESPECIAL
            ? call(target, arguments)
            : dispatch(target, arguments);
    return reading.boxes.convert(result, primitiveOf(target.result), primitiveOf(called.result));
  }

  /** {@code Object} for any reference. */
  static Class<?> primitiveOf(Type type) {
    return type.getSort() < Type.ARRAY ? Classes.of(type, Object.class) : Object.class;
  }

  /** A call of this very method. A constructor may give an object in place of its receiver. */
  Val call(Callee method, Val... arguments) {
    Val result = math.call(method, arguments);
    result = result != null ? result : intrinsics.call(method, arguments);
    if (result != null) {
      return result;
    }
    if (!method.isStatic()
        && arguments[0] instanceof Instance own
        && isAnsweredByStandIn(method, own)) {
      return reading.runner.call(reading.standIns.member(own.type(), method), arguments);
    }
    if (Classes.isJdk(method.owner)) {
      return reading.jdk.call(method, arguments);
    }
    Callee standIn = reading.standIns.find(method);
    return standIn != null || method.hasCode()
        ? reading.runner.call(standIn != null ? standIn : method, arguments)
        : reading.jdk.unmade(method, arguments, false);
  }
}
