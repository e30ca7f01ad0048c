package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import io.github.dualjit.graph.Budget;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.ProgramVerifier;
import io.github.dualjit.program.Step;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.runtime.Plan;
import java.util.List;
import org.objectweb.asm.MethodVisitor;

/** Writes a program as a hidden class. Throws {@link MethodTooLong} if a step does not fit. */
public final class KernelWriter {
  private final Emission emission;
  private final Budget budget;
  private final boolean single;

  public KernelWriter(Emission emission, Budget budget, boolean single) {
    this.emission = emission;
    this.budget = budget;
    this.single = single;
  }

  /** An instance of a new subclass of {@code base} that runs the program. */
  public KernelBase kernel(
      Class<? extends KernelBase> base, Program program, Plan plan, BoundInputs inputs) {
    assert ProgramVerifier.verify(program.steps());
    ClassFile file = new ClassFile(emission, "Kernel", base, Plan.class, BoundInputs.class);
    file.addFactory("rebound", KernelBase.class);
    if (program.isDirect()) {
      MethodVisitor code = file.method(ACC_PUBLIC, "run", "(" + StepEmitter.PORTS + ")D");
      StepEmitter.emitDirect(file, new CodeWriter(code, single), program.steps().get(0));
    } else {
      new StepLinker(emission, budget, single, program.steps()).addTo(file);
    }
    return (KernelBase) file.instantiate(plan, inputs);
  }

  /** An instance of a new class that runs the steps. */
  public Part part(List<Step> steps) {
    assert ProgramVerifier.verify(steps);
    ClassFile file = new ClassFile(emission, "Part", Part.class);
    new StepLinker(emission, budget, single, steps).addTo(file);
    return (Part) file.instantiate();
  }
}
