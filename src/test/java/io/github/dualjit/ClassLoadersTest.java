package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Streams;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.text.Formula;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The library in a parent loader, and in a runtime that defines no hidden classes. */
public class ClassLoadersTest {
  /** A user's program, which stores a model with a lambda and opens it again. */
  public static final class Storing implements Callable<Double> {
    private static double factor;

    @Override
    public Double call() throws Exception {
      factor = 3;
      Model model = Model.of(UserFunction.of("f", x -> factor * x).apply(Functions.variable("x")));
      Model copy = (Model) Streams.read(Streams.write(model));
      return Jit.standard().value(copy).evaluate(new double[] {2});
    }
  }

  /** A user's program, which compiles with the named back end. */
  public static final class Compiling implements ToDoubleFunction<String> {
    @Override
    public double applyAsDouble(String backend) {
      Jit jit = Jit.standard().with(Backend.valueOf(backend));
      Model loop = Formula.parse("var x; param y[n]; sum(i = 0..n-1, exp(x*y[i]))");
      double[] gradient = new double[1];
      jit.dual(Formula.parse("x^2"));
      jit.gradient(loop.withData(Map.of("y", new double[] {1, 2})))
          .evaluate(new double[1], gradient);
      return gradient[0];
    }
  }

  @Test
  void aLambdaOpensWhenTheLibraryIsInAParentLoader() throws Exception {
    // The parent's copy of the class has a factor of zero, so finding that one would show.
    String user = Storing.class.getName();
    ClassLoader child = new Copying(name -> name.equals(user) || name.endsWith(".Streams"));
    assertEquals(6.0, ((Callable<?>) child.loadClass(user).getConstructor().newInstance()).call());
  }

  @Test
  void aRuntimeWithoutHiddenClassesIsPointedToTheInterpreter() throws Exception {
    ClassLoader closed = new Copying(name -> name.startsWith("io.github.dualjit."));
    @SuppressWarnings("unchecked")
    var program =
        (ToDoubleFunction<String>)
            closed.loadClass(Compiling.class.getName()).getConstructor().newInstance();
    String message =
        assertThrows(LinkageError.class, () -> program.applyAsDouble("BYTECODE")).getMessage();
    assertTrue(
        message.contains("Backend.INTERPRETER") && message.contains("closed world"), message);
    assertEquals(3, program.applyAsDouble("INTERPRETER"));
  }

  /** Stands in for the JDK's method in the classes that {@link Copying} loads. */
  @SuppressWarnings("DoNotCallSuggester")
  public static Lookup defineHiddenClassWithClassData(
      Lookup lookup, byte[] bytes, Object data, boolean initialize, Lookup.ClassOption... options) {
    throw new UnsupportedOperationException("closed world");
  }

  /** Loads its own copies of some classes, which cannot define hidden ones. */
  private static final class Copying extends ClassLoader {
    private final Predicate<String> takes;

    Copying(Predicate<String> takes) {
      super(ClassLoadersTest.class.getClassLoader());
      this.takes = takes;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> loaded = takes.test(name) ? findLoadedClass(name) : super.loadClass(name, resolve);
      if (loaded != null) {
        return loaded;
      }
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(in).accept(new Forbidding(writer), 0);
        byte[] bytes = writer.toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  private static final class Forbidding extends ClassVisitor {
    Forbidding(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String type, String signature, String[] thrown) {
      return new MethodVisitor(api, super.visitMethod(access, name, type, signature, thrown)) {
        @Override
        public void visitMethodInsn(int op, String owner, String called, String of, boolean itf) {
          if (called.startsWith("defineHiddenClass")) {
            String test = Type.getInternalName(ClassLoadersTest.class);
            String withLookup = "(L" + owner + ";" + of.substring(1);
            super.visitMethodInsn(Opcodes.INVOKESTATIC, test, called, withLookup, false);
          } else {
            super.visitMethodInsn(op, owner, called, of, itf);
          }
        }
      };
    }
  }
}
