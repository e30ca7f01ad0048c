package io.github.dualjit;

import io.github.dualjit.binding.Carrier;
import io.github.dualjit.compile.Compiler;
import io.github.dualjit.compile.Diagnoser;
import io.github.dualjit.compile.Goal;
import io.github.dualjit.compile.Settings;
import io.github.dualjit.compile.Tuning;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.LagrangianKernel;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.kernel.ValueKernel;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compiles models to kernels.
 *
 * <pre>{@code
 * Model rosenbrock = Formula.parse("(1 - x)^2 + 100*(y - x^2)^2");
 * GradientKernel f = Jit.standard().gradient(rosenbrock);
 *
 * double[] gradient = new double[2];
 * double value = f.evaluate(new double[] {-1.2, 1}, gradient); // 24.2, [-215.6, -88]
 * }</pre>
 *
 * <p>A {@code Jit} is an immutable set of options, and may be shared between threads. It caches
 * nothing: each call compiles anew, and a kernel's classes are unloaded once it is unreachable.
 * Kernels are not serializable, so send the {@code Jit} and the {@link Model}, and compile there.
 *
 * <p>Every compiling method throws an {@link IllegalArgumentException} if the model with its
 * derivatives passes the {@link Limits}, or needs a derivative that a user's function did not
 * supply. If the thread is interrupted, a long compilation throws a {@link
 * java.util.concurrent.CancellationException} and leaves the flag set.
 */
public final class Jit implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Jit STANDARD = new Jit(Settings.STANDARD);

  /** Not transient, for serializers that copy fields. Java's own never writes it. */
  @SuppressWarnings("serial")
  private final Carried carried;

  Jit(Settings settings) {
    carried = new Carried(settings);
  }

  private Settings settings() {
    return carried.state();
  }

  /**
   * Returns the defaults: masked, double precision, the cheaper strategy, bytecode.
   *
   * @return the standard compiler
   */
  public static Jit standard() {
    return STANDARD;
  }

  /**
   * Chooses what a zero partial times an infinite or NaN factor gives.
   *
   * @param nanMode the choice
   * @return a compiler that differs from this one in that alone
   */
  public Jit with(NanMode nanMode) {
    Objects.requireNonNull(nanMode, "nanMode is null");
    return new Jit(new Settings(nanMode, precision(), strategy(), backend(), limits()));
  }

  /**
   * Chooses the numbers that kernels compute in.
   *
   * @param precision the choice
   * @return a compiler that differs from this one in that alone
   */
  public Jit with(Precision precision) {
    Objects.requireNonNull(precision, "precision is null");
    return new Jit(new Settings(nanMode(), precision, strategy(), backend(), limits()));
  }

  /**
   * Chooses how first derivatives are accumulated. Given seeds always run forward.
   *
   * @param strategy the choice
   * @return a compiler that differs from this one in that alone
   */
  public Jit with(Strategy strategy) {
    Objects.requireNonNull(strategy, "strategy is null");
    return new Jit(new Settings(nanMode(), precision(), strategy, backend(), limits()));
  }

  /**
   * Chooses between generated code and the interpreter.
   *
   * @param backend the choice
   * @return a compiler that differs from this one in that alone
   */
  public Jit with(Backend backend) {
    Objects.requireNonNull(backend, "backend is null");
    return new Jit(new Settings(nanMode(), precision(), strategy(), backend, limits()));
  }

  /**
   * Bounds the size of a model with its derivatives, and the memory and the steps of a call.
   *
   * @param limits the choice
   * @return a compiler that differs from this one in that alone
   */
  public Jit with(Limits limits) {
    Objects.requireNonNull(limits, "limits is null");
    return new Jit(new Settings(nanMode(), precision(), strategy(), backend(), limits));
  }

  /**
   * Returns how zero partials are treated.
   *
   * @return the option's value
   */
  public NanMode nanMode() {
    return settings().nanMode();
  }

  /**
   * Returns the numbers that kernels compute in.
   *
   * @return the option's value
   */
  public Precision precision() {
    return settings().precision();
  }

  /**
   * Returns how first derivatives are accumulated.
   *
   * @return the option's value
   */
  public Strategy strategy() {
    return settings().strategy();
  }

  /**
   * Returns what runs the kernels.
   *
   * @return the option's value
   */
  public Backend backend() {
    return settings().backend();
  }

  /**
   * Returns the bounds on a compilation.
   *
   * @return the option's value
   */
  public Limits limits() {
    return settings().limits();
  }

  /**
   * Compiles the outputs alone.
   *
   * @param model what to compile
   * @return the kernel
   */
  public ValueKernel value(Model model) {
    return compiler().value(model);
  }

  /**
   * Compiles the value and its gradient.
   *
   * @param model what to compile
   * @return the kernel
   * @throws IllegalArgumentException unless the model has exactly one output
   */
  public GradientKernel gradient(Model model) {
    return (GradientKernel) compiler().kernel(model, Goal.GRADIENT);
  }

  /**
   * Compiles the outputs and their dense, row-major Jacobian.
   *
   * @param model what to compile
   * @return the kernel
   * @throws IllegalArgumentException if the matrix cannot fit in an array
   */
  public JacobianKernel jacobian(Model model) {
    return (JacobianKernel) compiler().kernel(model, Goal.JACOBIAN);
  }

  /**
   * Compiles the outputs and the entries of their Jacobian that are not structurally zero.
   *
   * @param model what to compile
   * @return the kernel
   */
  public JacobianKernel sparseJacobian(Model model) {
    return (JacobianKernel) compiler().kernel(model, Goal.SPARSE_JACOBIAN);
  }

  /**
   * Compiles the value, the gradient and the dense Hessian, which is exactly symmetric.
   *
   * @param model what to compile
   * @return the kernel
   * @throws IllegalArgumentException unless the model has exactly one output, or if the matrix
   *     cannot fit in an array
   */
  public HessianKernel hessian(Model model) {
    return (HessianKernel) compiler().kernel(model, Goal.HESSIAN);
  }

  /**
   * Compiles the value, the gradient and the Hessian's lower triangle, without structural zeros.
   *
   * @param model what to compile
   * @return the kernel
   * @throws IllegalArgumentException unless the model has exactly one output
   */
  public HessianKernel sparseHessian(Model model) {
    return (HessianKernel) compiler().kernel(model, Goal.SPARSE_HESSIAN);
  }

  /**
   * Compiles the same for a weighted sum of the outputs, with the weights given on each call.
   *
   * @param model what to compile
   * @return the kernel
   */
  public LagrangianKernel sparseLagrangian(Model model) {
    return (LagrangianKernel) compiler().kernel(model, Goal.LAGRANGIAN);
  }

  /**
   * Compiles the outputs and their Jacobian times a vector, without forming the matrix.
   *
   * @param model what to compile
   * @return the kernel
   */
  public ProductKernel jacobianTimesVector(Model model) {
    return (ProductKernel) compiler().kernel(model, Goal.JACOBIAN_TIMES_VECTOR);
  }

  /**
   * Compiles the outputs and a vector times their Jacobian, without forming the matrix.
   *
   * @param model what to compile
   * @return the kernel
   */
  public ProductKernel vectorTimesJacobian(Model model) {
    return (ProductKernel) compiler().kernel(model, Goal.VECTOR_TIMES_JACOBIAN);
  }

  /**
   * Compiles the value, the gradient and the Hessian times a vector, without forming the matrix.
   *
   * @param model what to compile
   * @return the kernel
   * @throws IllegalArgumentException unless the model has exactly one output
   */
  public HessianProductKernel hessianTimesVector(Model model) {
    return (HessianProductKernel) compiler().kernel(model, Goal.HESSIAN_TIMES_VECTOR);
  }

  /**
   * Compiles one formula over columns of data.
   *
   * @param model what to compile
   * @param perRow the variables or parameters that come as columns, in the columns' order
   * @return the kernel
   * @throws IllegalArgumentException unless {@code perRow} names one or more of its inputs, each
   *     once, and none is a size, {@code index} data, a whole array or part of a {@code param}
   *     array
   */
  public BatchKernel batch(Model model, List<String> perRow) {
    return compiler().batch(model, perRow);
  }

  /**
   * Compiles a dual number with one partial for each variable.
   *
   * @param model what to compile
   * @return a dual that is all zeros
   * @throws IllegalArgumentException unless the model has exactly one output and at most 256
   *     variables
   */
  public Dual dual(Model model) {
    return dual(model, model.variableCount());
  }

  /**
   * Compiles a dual number with any number of partials.
   *
   * @param model what to compile
   * @param partials how many, at most 256
   * @return a dual that is all zeros
   * @throws IllegalArgumentException unless the model has exactly one output and the number is in
   *     range
   */
  public Dual dual(Model model, int partials) {
    return compiler().dual(model, partials);
  }

  /**
   * Finds where a NaN or an infinity came from: the first subexpression whose value stopped being
   * finite and reached an output or, if the values are finite, whose partial did. It follows this
   * compiler's precision and NaN mode. Where an overflow or an underflow on the way loses a value
   * that {@link Precision#WIDE} keeps, it says so, even if the wrong value is finite.
   *
   * @param model the model
   * @param x the variables
   * @param parameters the parameters
   * @return the origin, or nothing if the values and first derivatives are all finite and none is
   *     lost
   * @throws IllegalArgumentException if an array has the wrong length
   */
  public Optional<Diagnosis> diagnose(Model model, double[] x, double... parameters) {
    return Diagnoser.diagnose(settings(), model, x, parameters);
  }

  private Compiler compiler() {
    return new Compiler(settings(), Tuning.STANDARD, null);
  }

  @Override
  @SuppressWarnings("exports") // the annotation is not needed at run time
  public boolean equals(@Nullable Object other) {
    return other instanceof Jit jit && options().equals(jit.options());
  }

  @Override
  public int hashCode() {
    return options().hashCode();
  }

  @Override
  public String toString() {
    return "Jit" + options();
  }

  // On JDK 17, a record's own equals and hashCode keep its class loader from being collected.
  private List<Object> options() {
    return List.of(nanMode(), precision(), strategy(), backend(), limits());
  }

  /**
   * Stores the options with a format version.
   *
   * @return the stored form
   */
  private Object writeReplace() {
    return new StoredJit(settings());
  }

  /**
   * Refuses a stream that bypasses the stored form.
   *
   * @param in the stream
   * @throws InvalidObjectException always
   */
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException(
        "a Jit is stored with a format version, and this one has none");
  }

  private static final class Carried extends Carrier<Settings> {
    @SuppressWarnings("UnusedMethod") // Kryo calls it
    Carried() {
      super(null);
    }

    Carried(Settings state) {
      super(state);
    }

    @Override
    protected Serializable owner(Settings state) {
      return new Jit(state);
    }

    @Override
    protected Settings stateOf(Object owner) {
      return ((Jit) owner).settings();
    }
  }
}
