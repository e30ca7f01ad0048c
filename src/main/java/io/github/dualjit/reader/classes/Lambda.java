package io.github.dualjit.reader.classes;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/**
 * What a lambda or a method reference runs.
 *
 * @param method the name of its interface's method
 * @param user the class that makes it
 */
public record Lambda(String method, Handle target, Class<?> user) {
  static Lambda of(Bytecode.Site site, Class<?> user) {
    return new Lambda(site.name(), (Handle) site.arguments().get(1), user);
  }

  public static boolean isSite(Bytecode.Site site) {
    return site.bootstrap().getOwner().equals("java/lang/invoke/LambdaMetafactory");
  }

  public static boolean isLambda(Class<?> type) {
    return type.isHidden() && type.getName().contains("$$Lambda");
  }

  /** That of an object which the JVM has made. */
  public static Lambda of(Object lambda, Classes classes) {
    Class<?> type = lambda.getClass();
    Class<?> user =
        Classes.named(type.getName().substring(0, type.getName().lastIndexOf("$$Lambda")), type);
    if (lambda instanceof Serializable) {
      SerializedLambda form = serialized(lambda, user);
      Handle target =
          new Handle(
              form.getImplMethodKind(),
              form.getImplClass(),
              form.getImplMethodName(),
              form.getImplMethodSignature(),
              false);
      return new Lambda(form.getFunctionalInterfaceMethodName(), target, user);
    }
    return ofItsShape(type, user, classes);
  }

  private static SerializedLambda serialized(Object lambda, Class<?> user) {
    try {
      Method replacement = lambda.getClass().getDeclaredMethod("writeReplace");
      if (!replacement.trySetAccessible()) {
        throw closed(user);
      }
      return (SerializedLambda) replacement.invoke(lambda);
    } catch (ReflectiveOperationException e) {
      throw new Unreadable(
          "a lambda of " + user.getName() + " does not say what it runs", "make it a class");
    }
  }

  public static Unreadable closed(Class<?> type) {
    return new Unreadable(
        "the package of " + type.getName() + " is not open to DualJIT",
        ("add 'opens " + type.getPackageName() + " to io.github.dualjit;' to the module ")
            + type.getModule().getName());
  }

  /** Only its interface and the types that it captures tell which expression made it. */
  private static Lambda ofItsShape(Class<?> type, Class<?> user, Classes classes) {
    List<FieldSlot> fields = classes.layout(type).fields;
    Type[] captures = new Type[fields.size()];
    for (int i = 0; i < captures.length; i++) {
      captures[i] = Type.getType(fields.get(i).type);
    }
    String shape = Type.getMethodDescriptor(Type.getType(type.getInterfaces()[0]), captures);
    Map<Handle, Lambda> candidates = new HashMap<>();
    for (Callee method : classes.methodsOf(user)) {
      for (int at = 0; method.hasCode() && at < method.code().length(); at++) {
        if (method.code().at(at).operand instanceof Bytecode.Site site
            && isSite(site)
            && site.descriptor().equals(shape)) {
          candidates.put(of(site, user).target, of(site, user));
        }
      }
    }
    if (candidates.size() != 1) {
      String kind = type.getInterfaces()[0].getSimpleName();
      throw new Unreadable(
          ("a captured lambda is one of " + candidates.size() + " of the type " + kind)
              + (" that " + user.getName() + " makes, and does not say which"),
          "cast it to (" + kind + " & Serializable), or make it inside the method");
    }
    return candidates.values().iterator().next();
  }
}
