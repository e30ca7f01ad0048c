import org.jspecify.annotations.NullMarked;

/** Compiles formulas and their derivatives to JVM bytecode at run time. */
@NullMarked
@SuppressWarnings({"requires-automatic", "exports"}) // "transitive" would break users who lack them
module io.github.dualjit {
  requires org.apache.commons.numbers.gamma;
  requires org.objectweb.asm;
  requires static com.google.gson;
  requires static commons.math3;
  requires static de.siegmar.fastcsv;
  requires static hipparchus.core;
  requires static hipparchus.ode;
  requires static hipparchus.optim;
  requires static info.picocli;
  requires static org.jspecify;
  requires static org.objectweb.asm.util;

  exports io.github.dualjit;
  exports io.github.dualjit.code;
  exports io.github.dualjit.expr;
  exports io.github.dualjit.text;
  exports io.github.dualjit.kernel;
  exports io.github.dualjit.rounding;
  exports io.github.dualjit.solver;
  exports io.github.dualjit.solver.commonsmath;
  exports io.github.dualjit.solver.hipparchus;
}
