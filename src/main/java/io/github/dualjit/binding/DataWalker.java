package io.github.dualjit.binding;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Walker;
import java.util.Map;
import java.util.Objects;

/** A walk that knows a method's data. */
public abstract class DataWalker extends Walker {
  private final Map<String, DataArray> data;

  protected DataWalker(Graph graph, Map<String, DataArray> data, long fuel) {
    super(graph, fuel);
    this.data = data;
  }

  /** A variable or a parameter, by its position among those. */
  protected abstract Object argument(boolean isParameter, int position);

  @Override
  protected Object input(Storage storage, int position) {
    if (storage.kind == Storage.Kind.VIEW) {
      return argument(
          storage.isViewOf(Port.PARAMETERS), (int) graph.whole(storage.offset) + position);
    }
    if (position == NONE) {
      return unknown();
    }
    DataArray array = Objects.requireNonNull(data.get(storage.name));
    return storage.isWhole()
        ? (Object) (long) array.wholes()[position]
        : (Object) array.reals()[position];
  }
}
