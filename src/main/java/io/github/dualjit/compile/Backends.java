package io.github.dualjit.compile;

import io.github.dualjit.bytecode.Emission;
import io.github.dualjit.bytecode.KernelWriter;
import io.github.dualjit.bytecode.VectorSums;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.interpreter.Interpreter;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.math.Adder;
import io.github.dualjit.program.Simd;
import io.github.dualjit.program.Step;
import io.github.dualjit.runtime.Part;
import java.util.List;

/** Hands steps to the back end that the settings ask for. */
record Backends(Settings settings, Tuning tuning, Emission emission) {
  boolean interprets() {
    return settings.backend() == Backend.INTERPRETER;
  }

  Simd simd() {
    return interprets() || emission.usesVectors() ? Simd.EXPLICIT : Simd.AUTOMATIC;
  }

  /** What adds up arrays outside the generated code. */
  Adder adder() {
    return emission.usesVectors() ? VectorSums.ADDER : Adder.SCALAR;
  }

  /** For code that runs too seldom to be worth a class. */
  Backends interpreting() {
    return new Backends(settings.interpreting(), tuning, emission);
  }

  KernelWriter writer(Budget budget) {
    return new KernelWriter(emission, budget, settings.isSingle());
  }

  Part part(List<Step> steps, Budget budget) {
    return interprets() ? new Interpreter(steps, settings.isSingle()) : writer(budget).part(steps);
  }
}
