package io.github.dualjit;

import static io.github.dualjit.Models.array;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.text.Formula;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** What a server needs: nothing is kept, and threads do not meet. */
class LongRunningTest {
  @Test
  void thirtyThousandFormulasComeAndGoInASmallMetaspace() throws Exception {
    assertEquals(
        "",
        ChildJvm.run(
            Churn.class, "-XX:MaxMetaspaceSize=64m", "-Xmx64m", "-XX:TieredStopAtLevel=1"));
  }

  @Test
  void aClassLoaderThatLoadedTheLibraryIsCollected() throws Exception {
    assertEquals("", ChildJvm.run(Redeployment.class, "-Xmx64m"));
  }

  @Test
  void threadsThatShareAKernelGetTheBitsOfASerialRun() throws Exception {
    int n = 2000;
    Model model = Formula.parse("log(sum(i = 0..1998, exp(sqrt(x[i]^2 + x[i+1]^2))))");
    GradientKernel serial = Jit.standard().gradient(model);
    GradientKernel shared = Jit.standard().gradient(model);
    List<Callable<Object>> tasks = new ArrayList<>();
    for (int thread = 0; thread < 8; thread++) {
      int own = thread;
      // Half of the threads race to compile the slow path.
      double[] x = array(n, i -> own % 2 == 0 && i < 2 ? 0 : Math.sin(own + i + 1));
      double[] expected = new double[n];
      double value = serial.evaluate(x, expected);
      tasks.add(
          Executors.callable(
              () -> {
                double[] gradient = new double[n];
                for (int call = 0; call < 200; call++) {
                  assertEquals(value, shared.evaluate(x, gradient));
                  assertArrayEquals(expected, gradient);
                }
              }));
    }
    tasks.add(0, Executors.callable(() -> Churn.compile(0, 200)));
    tasks.add(0, Executors.callable(() -> Churn.compile(200, 400)));
    ExecutorService pool = Executors.newFixedThreadPool(tasks.size());
    try {
      for (Future<Object> result : pool.invokeAll(tasks)) {
        result.get();
      }
    } finally {
      pool.shutdown();
    }
  }

  static final class Churn {
    public static void main(String[] arguments) {
      compile(0, 30_000);
    }

    static void compile(int from, int to) {
      double[] gradient = new double[2];
      for (int k = from; k < to; k++) {
        GradientKernel kernel = Jit.standard().gradient(Formula.parse("(x + " + k + ")^2*y"));
        assertEquals(Math.pow(k + 1.0, 2), kernel.evaluate(new double[] {1, 1}, gradient));
        assertEquals(2.0 * (k + 1), gradient[0]);
      }
    }
  }

  static final class Redeployment {
    public static void main(String[] arguments) throws Exception {
      WeakReference<ClassLoader> loader = deploy();
      for (int attempt = 0; attempt < 100 && loader.get() != null; attempt++) {
        // HotSpot holds a class for as long as one of its methods waits to be compiled.
        Thread.sleep(100);
        System.gc();
      }
      assertNull(loader.get());
    }

    private static WeakReference<ClassLoader> deploy() throws Exception {
      List<URL> path = new ArrayList<>();
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        path.add(Path.of(entry).toUri().toURL());
      }
      try (URLClassLoader loader =
          new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
        Object application =
            loader.loadClass(Application.class.getName()).getConstructor().newInstance();
        ((Runnable) application).run();
        return new WeakReference<>(loader);
      }
    }
  }

  /** Uses each mechanism that keeps something: scratch memory, slow paths, duals and batches. */
  public static final class Application implements Runnable {
    @Override
    public void run() {
      Model model = Formula.parse("sum(i = 0..199, sqrt(x[i]^2)*erf(quantize(t, e4m3)))");
      Jit jit = Jit.standard();
      jit.gradient(model).evaluate(new double[201], new double[201]);
      jit.dual(Formula.parse("x*y")).evaluate(new double[2]);
      assertEquals(Set.of(jit), new HashSet<>(List.of(jit, jit.with(jit.backend()))));
      Model outside = Formula.parse("log(x)");
      assertEquals(jit.diagnose(outside, new double[1]), jit.diagnose(outside, new double[1]));
      BatchKernel batch = jit.batch(Formula.parse("exp(a*t)"), List.of("t"));
      assertEquals(3, batch.sum(new double[1], new double[1][3], new double[1]));
    }
  }
}
