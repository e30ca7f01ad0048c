package io.github.dualjit.binding;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.tree.Place;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a method's routine at a point, only to see how far it gets. */
public final class Execution extends DataWalker {
  /** Where it failed first, or null. */
  @Nullable Place failure;

  private final double[] x;
  private final double[] parameters;

  public Execution(
      Graph graph, Map<String, DataArray> data, long fuel, double[] x, double[] parameters) {
    super(graph, data, fuel);
    this.x = x;
    this.parameters = parameters;
  }

  @Override
  protected Object argument(boolean isParameter, int position) {
    return (isParameter ? parameters : x)[position];
  }

  @Override
  protected void fail(Object condition, Place place) {
    if (failure == null && (Double) condition != 0) {
      failure = place;
    }
  }

  @Override
  protected Object apply(int node, Object[] operands) {
    return unknown();
  }

  @Override
  protected Object join(Object first, Object second) {
    return unknown();
  }

  @Override
  protected Object unknown() {
    throw new IllegalStateException("at a point, every number is known");
  }
}
