package io.github.dualjit.runtime;

import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.program.ScratchLayout;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a kernel does with its arrays. Kernels that differ only in scalar parameters share one. */
public final class Plan extends Pool<Object[]> {
  private static final Argument UNKNOWN = new Argument("unknown", -1, "nothing");

  final List<Argument> arguments;
  final @Nullable Sparsity layout;
  final Definition definition;
  final @Nullable Part interpreter;
  final @Nullable Evaluator evaluator;
  final @Nullable Planner planner;
  final ArrayPool narrowed;

  private final @Nullable ScratchLayout scratch;

  private Plan(
      List<Argument> arguments,
      @Nullable Sparsity layout,
      @Nullable ScratchLayout scratch,
      Definition definition,
      @Nullable Part interpreter,
      @Nullable Evaluator evaluator,
      @Nullable Planner planner) {
    this.arguments = arguments;
    this.layout = layout;
    this.scratch = scratch;
    this.definition = definition;
    this.interpreter = interpreter;
    this.evaluator = evaluator;
    this.planner = planner;
    narrowed = new ArrayPool(true, length(0), length(1), length(2), length(3));
  }

  /**
   * That of a written-out model.
   *
   * @param arguments the point, the vector and the two outputs
   * @param interpreter what runs the steps, unless generated code does
   */
  public static Plan ofProgram(
      List<Argument> arguments,
      Sparsity layout,
      ScratchLayout scratch,
      Definition definition,
      @Nullable Part interpreter) {
    return new Plan(arguments, layout, scratch, definition, interpreter, null, null);
  }

  /** That of a structured model. It has no evaluator until its arrays are bound. */
  public static Plan ofData(
      List<Argument> arguments, Sparsity layout, @Nullable Evaluator evaluator, Planner planner) {
    return new Plan(arguments, layout, null, Definition.NEVER_NEEDED, null, evaluator, planner);
  }

  /** That of a structured model whose sizes are not known yet. */
  public static Plan awaitingSizes(Planner planner) {
    return new Plan(
        Collections.nCopies(4, UNKNOWN), null, null, Definition.NEVER_NEEDED, null, null, planner);
  }

  int length(int port) {
    return arguments.get(port).length();
  }

  @Override
  protected Object[] create() {
    return Scratch.allocate(Objects.requireNonNull(scratch));
  }
}
