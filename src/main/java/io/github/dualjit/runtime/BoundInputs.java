package io.github.dualjit.runtime;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Reals;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What has been bound to one kernel. It is immutable. */
public final class BoundInputs {
  /** For a kernel that is only ever run, by other code that holds the inputs. */
  public static final BoundInputs NONE =
      of(Binding.of(List.of(), List.of(), List.of()), Set.of(), Caps.STANDARD, false);

  private static final int MOST_NAMED = 20;

  final Binding binding;
  final @Nullable Executor executor;

  /** The contents of the parameter port, or null while an input is unbound. */
  final @Nullable Object parameters;

  private final Caps caps;
  private final boolean single;
  // Among the model's scalar parameters: those that go to the port, and those bound by position.
  private final int[] ported;
  private final int[] positional;
  private final Set<String> perRow;

  /** The inputs that a model brings. Those named {@code perRow} come with each call instead. */
  public static BoundInputs of(Binding binding, Set<String> perRow, Caps caps, boolean single) {
    List<String> names = binding.parameterNames();
    IntList ported = new IntList();
    for (int i = 0; i < names.size(); i++) {
      // A script's routine finds each parameter at its own position.
      if (perRow.isEmpty() || !binding.isPlain() || !perRow.contains(names.get(i))) {
        ported.add(i);
      }
    }
    IntList positional = new IntList();
    for (int i : binding.unboundParameters()) {
      if (perRow.isEmpty() || !perRow.contains(names.get(i))) {
        positional.add(i);
      }
    }
    return new BoundInputs(
        binding, null, caps, single, ported.toArray(), positional.toArray(), perRow);
  }

  private BoundInputs(
      Binding binding,
      @Nullable Executor executor,
      Caps caps,
      boolean single,
      int[] ported,
      int[] positional,
      Set<String> perRow) {
    this.binding = binding;
    this.executor = executor;
    this.caps = caps;
    this.single = single;
    this.ported = ported;
    this.positional = positional;
    this.perRow = perRow;
    parameters = missing().isEmpty() ? Reals.newArray(single, ported.length) : null;
    for (int i = 0; parameters != null && i < ported.length; i++) {
      Reals.set(parameters, i, binding.parameterValues()[ported[i]]);
    }
  }

  public Binding binding() {
    return binding;
  }

  public @Nullable Executor executor() {
    return executor;
  }

  /** Whether the two differ in nothing but scalar parameters. */
  public boolean hasSameArrays(BoundInputs other) {
    return Objects.equals(executor, other.executor) && binding.hasSameArrays(other.binding);
  }

  boolean isSingle() {
    return single;
  }

  private BoundInputs with(Binding other, @Nullable Executor threads) {
    return new BoundInputs(other, threads, caps, single, ported, positional, perRow);
  }

  BoundInputs with(Executor threads) {
    return with(binding, Objects.requireNonNull(threads, "executor is null"));
  }

  BoundInputs with(Map<String, ?> data) {
    for (String name : perRow) {
      if (Objects.requireNonNull(data, "data is null").containsKey(name)) {
        throw new IllegalArgumentException(
            Names.quote(name) + " is a column of this batch, so it comes with each call");
      }
    }
    return with(binding.with(data, caps), executor);
  }

  BoundInputs with(double[] values) {
    if (values.length != positional.length) {
      List<String> names = new ArrayList<>();
      for (int position : positional) {
        names.add(binding.parameterNames().get(position));
      }
      throw new IllegalArgumentException(
          "expected "
              + names.size()
              + " parameter values "
              + listed(names)
              + ", but was given "
              + values.length);
    }
    return with(binding.withParameters(positional, values), executor);
  }

  private List<String> missing() {
    List<String> names = binding.missing();
    if (!perRow.isEmpty()) {
      names.removeAll(perRow);
    }
    return names;
  }

  /** The contents of the parameter port. */
  Object require() {
    if (parameters != null) {
      return parameters;
    }
    throw new IllegalStateException(
        binding.isDeclared()
            ? "the inputs " + listed(missing()) + " have no values; bind them with withData"
            : "the parameters "
                + listed(missing())
                + " have no values; bind them with withParameters");
  }

  private static String listed(List<String> names) {
    int shown = Math.min(names.size(), MOST_NAMED);
    String more = shown < names.size() ? " and " + (names.size() - shown) + " more" : "";
    return "(" + String.join(", ", names.subList(0, shown)) + more + ")";
  }
}
