package io.github.dualjit.runtime;

import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.program.ScratchLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all kernels of one generated class share. */
public final class Plan extends Pool<Object[]> {
  final List<Argument> arguments;
  final Parameters parameters;
  final Sparsity layout;
  final Definition definition;
  final @Nullable Part interpreter;
  final ArrayPool narrowed;
  private final ScratchLayout scratch;

  /**
   * Describes a kernel.
   *
   * @param arguments the point, the vector and the two outputs
   * @param interpreter what runs the steps, unless generated code does
   */
  public Plan(
      List<Argument> arguments,
      Parameters parameters,
      Sparsity layout,
      ScratchLayout scratch,
      Definition definition,
      @Nullable Part interpreter) {
    this.arguments = arguments;
    this.parameters = parameters;
    this.layout = layout;
    this.scratch = scratch;
    this.definition = definition;
    this.interpreter = interpreter;
    narrowed = new ArrayPool(true, length(0), length(1), length(2), length(3));
  }

  public Parameters parameters() {
    return parameters;
  }

  int length(int port) {
    return arguments.get(port).length();
  }

  @Override
  protected Object[] create() {
    return Scratch.allocate(scratch);
  }
}
