package io.github.dualjit.code;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * A generated objective, with its helpers and the data that it captures.
 *
 * @param length that of every array but {@code x}
 */
record RandomMethod(long seed, int variables, int length, List<Syntax> helpers, Syntax body) {
  static final List<String> HELPER_PARAMETERS = List.of("p", "q", "t", "k");

  String className() {
    return "Method" + Long.toUnsignedString(seed);
  }

  double[] data() {
    return new Random(seed).ints(length, -999, 999).mapToDouble(i -> i / 701.0).toArray();
  }

  int[] picks() {
    return new Random(~seed).ints(length, 0, length).toArray();
  }

  String source() {
    StringBuilder methods = new StringBuilder();
    for (int i = 0; i < helpers.size(); i++) {
      methods.append("double helper" + i + "(double[] p, double[] q, double t, int k) {\n");
      methods.append(helpers.get(i).source()).append("}\n");
    }
    return String.join(
        "\n",
        "public class " + className() + " implements " + Code.Objective.class.getCanonicalName(),
        "{ static class Box { double value; Box(double value) { this.value = value; } }",
        "double[] data = " + literal(Arrays.stream(data()).boxed().toList()),
        "int[] picks = " + literal(Arrays.stream(picks()).boxed().toList()),
        "double[] scratch = new double[" + length + "];",
        methods + "public double apply(double[] x) {",
        body.source() + "}}");
  }

  private static String literal(List<?> entries) {
    return entries.stream().map(String::valueOf).collect(Collectors.joining(", ", "{", "};"));
  }
}
