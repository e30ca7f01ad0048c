package io.github.dualjit.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Models;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.RandomTrees;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.text.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.util.CheckClassAdapter;
import org.objectweb.asm.util.Printer;

/** Reads the class files that the compiler writes. */
class GeneratedClassesTest {
  /** The classes of every kind of kernel, with those of the slow path. */
  private static List<byte[]> classesOf(Variant variant, Model model, List<Kind> kinds) {
    List<byte[]> classes = new ArrayList<>();
    Compiler compiler = new Compiler(variant.settings(), variant.tuning(), classes);
    for (Kind kind : kinds) {
      kind.compile(compiler, model).apply(Point.of(model, () -> Double.NaN)).run();
    }
    compiler.batch(model, List.of(model.variables().get(0).name()));
    return classes;
  }

  @Test
  void everyKindOfClassIsValidAndHasNoLongMethod() {
    Model small = Formula.parse("where(x > p, sqrt(x*y), exp(y)^x)").parameterize("p");
    Model looped = Formula.parse("sum(i = 0..99, exp(x[i]*x[i+1]) + max(x[i], p))");
    Expr irregular = Functions.variable("x");
    for (int seed = 0; seed < 60; seed++) {
      irregular =
          irregular.plus(
              RandomTrees.grow(
                  new Random(seed),
                  40,
                  RandomModels.EXACT,
                  RandomModels.NAMES,
                  RandomModels.PLAIN_CONSTANTS));
    }
    List<byte[]> classes = new ArrayList<>();
    for (Variant variant :
        List.of(
            Variant.STANDARD,
            Variant.STANDARD.with(Precision.FLOAT32).with(Tuning.SlowPath.BY_DIRECTION))) {
      classes.addAll(classesOf(variant, small, List.of(Kind.values())));
      classes.addAll(classesOf(variant, looped, List.of(Kind.values())));
    }
    classes.addAll(
        classesOf(Variant.STANDARD, Model.of(irregular), List.of(Kind.HESSIAN, Kind.DUAL)));
    for (int partials : new int[] {0, 40, 100, 256}) {
      new Compiler(Settings.STANDARD, Tuning.STANDARD, classes).dual(small, partials);
    }
    int longest = 0;
    for (byte[] bytes : classes) {
      new ClassReader(bytes).accept(new CheckClassAdapter(new ClassWriter(0), true), 0);
      longest = Math.max(longest, longestMethod(bytes));
    }
    assertTrue(longest > 3000 && longest <= 8000, "the longest method has " + longest + " bytes");
  }

  /** Walks the fields and then the methods for the length that each Code attribute states. */
  private static int longestMethod(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    char[] buffer = new char[reader.getMaxStringLength()];
    int at = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
    int longest = 0;
    for (int table = 0; table < 2; table++) {
      int members = reader.readUnsignedShort(at);
      at += 2;
      for (; members > 0; members--) {
        int attributes = reader.readUnsignedShort(at + 6);
        at += 8;
        for (; attributes > 0; attributes--) {
          if (reader.readUTF8(at, buffer).equals("Code")) {
            longest = Math.max(longest, reader.readInt(at + 10));
          }
          at += 6 + reader.readInt(at + 2);
        }
      }
    }
    return longest;
  }

  @Test
  void singlePrecisionHasNoDoubleArithmeticAndNoDoubleField() {
    List<String> formulas =
        new ArrayList<>(
            List.of(
                "x + y - x*y/(-x) + pi*x",
                "where(x < y, x^2, y^-1.5)",
                "polygamma(2, x)",
                "quantize(x, e4m3)",
                "sum(i = 0..40, exp(x[i])*x[i+1])",
                "prod(x, y, z)"));
    for (Op op : Ops.all()) {
      if (RandomModels.ALL.contains(op)
          && op.isNamedFunction()
          && op.arity() > 0
          && !op.equals(Ops.WHERE)) {
        String call =
            op.name()
                + "("
                + String.join(", ", List.of("x", "y", "z").subList(0, op.arity()))
                + ")";
        formulas.add(op.instruction().isCondition() ? "where(" + call + ", x, 1)" : call);
      }
    }
    assertTrue(formulas.size() > 50);
    Set<String> wide = Set.of("DADD", "DSUB", "DMUL", "DDIV", "DREM", "DNEG", "DCMPL", "DCMPG");
    for (String formula : formulas) {
      List<Kind> kinds = List.of(Kind.VALUE, Kind.HESSIAN, Kind.DUAL);
      List<byte[]> classes =
          classesOf(Variant.STANDARD.with(Precision.FLOAT32), Formula.parse(formula), kinds);
      assertEquals(List.of(), instructions(classes).filter(wide::contains).toList(), formula);
      for (byte[] bytes : classes) {
        assertTrue(read(bytes).fields.stream().noneMatch(f -> f.desc.endsWith("D")), formula);
      }
    }
    Model product = Formula.parse("x*y");
    assertTrue(
        instructions(classesOf(Variant.STANDARD, product, List.of())).anyMatch(wide::contains));
  }

  @Test
  void anUnmaskedClassHoldsNoMask() {
    for (Model model : List.of(Formula.parse("sqrt(x*y)*exp(x)"), Models.rosenbrock(500))) {
      for (NanMode mode : NanMode.values()) {
        List<Kind> kinds = List.of(Kind.GRADIENT, Kind.SPARSE_HESSIAN, Kind.SEEDED_DUAL);
        List<byte[]> classes = classesOf(Variant.STANDARD.with(mode), model, kinds);
        assertEquals(
            mode == NanMode.MASKED,
            instructions(classes).anyMatch(name -> name.startsWith("DCMP")),
            mode::toString);
      }
    }
  }

  @Test
  void noNameOfAUsersReachesAClassFile() {
    UserFunction function = UserFunction.of("secretFunction", x -> x, x -> 1, x -> 0);
    Model model =
        Formula.parser()
            .with(function)
            .parse("secretTerm = secretVariable^2; secretFunction(secretTerm)*secretParameter")
            .parameterize("secretParameter");
    for (byte[] bytes : classesOf(Variant.STANDARD, model, List.of(Kind.values()))) {
      assertFalse(new String(bytes, ISO_8859_1).contains("secret"));
    }
  }

  private static ClassNode read(byte[] bytes) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    return node;
  }

  static Stream<String> instructions(List<byte[]> classes) {
    List<String> names = new ArrayList<>();
    for (byte[] bytes : classes) {
      for (MethodNode method : read(bytes).methods) {
        for (AbstractInsnNode instruction : method.instructions) {
          if (instruction.getOpcode() >= Opcodes.NOP) {
            names.add(Printer.OPCODES[instruction.getOpcode()]);
          }
        }
      }
    }
    return names.stream();
  }
}
