package consumer;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Sends or receives a model and several compilers, and prints the bits that they compute. */
final class Transfer {
  private Transfer() {}

  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path file = Path.of(args[1]);
    if (args[0].equals("send")) {
      Model model =
          Formula.parse(
                  "hypot(x, y)*sqrt(x^2) + lgamma(2 + erf(k*x)) + sum(i = 1..40, sin(i*y + x)/i)")
              .parameterize("k");
      Jit[] jits = {
        Jit.standard(),
        Jit.standard().with(NanMode.UNMASKED).with(Strategy.REVERSE),
        Jit.standard().with(Precision.FLOAT32).with(Backend.INTERPRETER)
      };
      try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
        out.writeObject(model);
        out.writeObject(jits);
      }
      print(model, jits);
    } else {
      try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
        print((Model) in.readObject(), (Jit[]) in.readObject());
      }
    }
  }

  private static void print(Model model, Jit[] jits) {
    for (Jit jit : jits) {
      // At the origin the NaN modes differ.
      for (double[] x : List.of(new double[] {0.3, -1.7}, new double[] {0, 0})) {
        double[] gradient = new double[2];
        double[] hessian = new double[4];
        double value = jit.hessian(model).withParameters(0.1).evaluate(x, gradient, hessian);
        if (!Double.isFinite(value)) {
          throw new IllegalStateException("expected a finite value, but got " + value);
        }
        System.out.println(bits(value) + " " + bits(gradient) + " " + bits(hessian));
      }
    }
  }

  private static List<String> bits(double... values) {
    return Arrays.stream(values).mapToObj(Double::toHexString).toList();
  }
}
