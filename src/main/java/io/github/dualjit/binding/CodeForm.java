package io.github.dualjit.binding;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Listing;
import io.github.dualjit.routine.ListingReader;
import io.github.dualjit.routine.PointDependence;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.RoutineVerifier;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Walker;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Java method that has been read, with the data that it captured. */
public final class CodeForm extends Form {
  public final Listing listing;

  /** Whether its variables are other than all the entries of {@code x}. */
  public final boolean isRenamed;

  /** Whether each variable is read as a number by itself. */
  public final boolean hasScalars;

  /** Whether its loops carry numbers, and need no arrays. */
  public final boolean isRecurrence;

  private final DataSet data;
  private final List<String> variables;
  private final Caps caps;
  private final Shape shape;

  private CodeForm(
      Listing listing,
      Routine routine,
      DataSet data,
      @Nullable List<String> given,
      List<String> parameters,
      Caps caps) {
    super(parameters);
    this.listing = listing;
    this.data = data;
    this.caps = caps;
    int count = 0;
    boolean areScalars = true;
    for (Storage view : routine.variables()) {
      require(view.isViewOf(Port.POINT) && routine.graph().whole(view.offset) == count, view);
      count = Math.addExact(count, lengthOf(view, routine.graph()));
      areScalars &= view.dimensions.length == 0;
    }
    hasScalars = areScalars;
    isRenamed = given != null;
    variables = given != null ? given : new EntryNames(List.of(new EntryNames.Run("x", count)));
    require(variables.size() == count, routine.outputs());
    isRecurrence = isRecurrence(routine);
    int outputs = lengthOf(routine.outputs(), routine.graph());
    shape =
        new Shape(outputs, countSteps(routine), Map.of(), dimensions(), new IdentityHashMap<>());
  }

  static CodeForm of(
      Listing listing,
      Map<String, DataArray> arrays,
      @Nullable List<String> variables,
      List<String> parameters,
      Caps caps) {
    ListingReader method = listing.open(caps);
    Graph graph = method.routine.graph();
    RoutineVerifier.accepts(method.routine);
    for (Storage storage : method.arrays) {
      int length = lengthOf(storage, graph);
      DataArray array = arrays.get(storage.name);
      if (storage.isViewOf(Port.PARAMETERS)) {
        require(graph.whole(storage.offset) + length <= parameters.size(), storage);
      } else if (storage.isInput() && storage.kind != Storage.Kind.VIEW) {
        require(
            array != null
                && array.dimensions().length == storage.dimensions.length
                && length == (storage.isWhole() ? array.wholes().length : array.reals().length),
            storage);
      }
    }
    Routine routine = listing.load(caps);
    return new CodeForm(listing, routine, new DataSet(arrays), variables, parameters, caps);
  }

  private static void require(boolean holds, Storage storage) {
    if (!holds) {
      throw new IllegalArgumentException("a method's routine does not fit its array " + storage);
    }
  }

  static int lengthOf(Storage storage, Graph graph) {
    int length = 1;
    for (int dimension : storage.dimensions) {
      length = Math.multiplyExact(length, (int) graph.whole(dimension));
    }
    return length;
  }

  private static boolean isRecurrence(Routine routine) {
    boolean carries = false;
    for (Command command : Commands.all(routine.body())) {
      if (command instanceof Allocate allocate && allocate.storage().dimensions.length > 0) {
        return false;
      }
      carries |= command instanceof Loop loop && !loop.carries().isEmpty();
    }
    return carries;
  }

  private long countSteps(Routine routine) {
    long steps = Census.ofSteps(new Skeleton(routine, data).build(), caps.steps()).count();
    if (steps > caps.steps()) {
      throw new IllegalArgumentException(
          ("the loops take " + steps + " steps or more: the steps limit is " + caps.steps())
              + " (Limits.withSteps)");
    }
    return steps;
  }

  private Map<String, long[]> dimensions() {
    Map<String, long[]> all = new HashMap<>();
    for (Map.Entry<String, DataArray> array : data.arrays.entrySet()) {
      all.put(
          array.getKey(), Arrays.stream(array.getValue().dimensions()).asLongStream().toArray());
    }
    return all;
  }

  public Map<String, DataArray> arrays() {
    return data.arrays;
  }

  /** Whether its sparse derivatives can be made as those of text are. */
  public boolean isRegular() {
    return new PointDependence(listing.load(caps)).isRegular();
  }

  @Override
  public Caps caps() {
    return caps;
  }

  @Override
  public List<String> variables() {
    return variables;
  }

  @Override
  int outputCount() {
    return shape.outputCount();
  }

  @Override
  Shape shape() {
    return shape;
  }

  @Override
  DataSet data() {
    return data;
  }

  @Override
  WrittenOut writeOut(Caps limits) {
    CodeWriteOut writer = new CodeWriteOut(this, listing.open(limits), null, new double[0], limits);
    return new WrittenOut(writer.outputs(), variables, parameters);
  }

  /** The steps that it takes at a point. Where it fails, each output is a NaN that says why. */
  Form at(double[] x, double[] values) {
    ListingReader method = listing.open(caps);
    Execution run = new Execution(method.routine.graph(), arrays(), caps.iterations(), x, values);
    String cause = null;
    try {
      run.walk(method.routine.body());
    } catch (Walker.Endless e) {
      cause = "a loop that passes the limit on iterations at " + method.lines.text(e.place);
    }
    Place failure = run.failure;
    cause = failure == null ? cause : "a throw at " + method.lines.text(failure);
    if (cause != null) {
      Node nan = Node.constant(Double.NaN);
      return new WrittenForm(
          Collections.nCopies(outputCount(), nan), variables, parameters, Map.of(nan, cause));
    }
    CodeWriteOut writer = new CodeWriteOut(this, method, x, values, caps);
    return new WrittenForm(writer.outputs(), variables, parameters, writer.lines);
  }

  @Override
  Form withInputs(List<String> otherVariables, List<String> otherParameters) {
    Listing rewired =
        new Rewiring(listing.open(caps))
            .inputs(variables, parameters, otherVariables, otherParameters);
    return of(rewired, arrays(), otherVariables, otherParameters, caps);
  }

  Form withOutputs(int from, int to) {
    Listing rewired = new Rewiring(listing.open(caps)).outputs(from, to);
    return of(rewired, arrays(), isRenamed ? variables : null, parameters, caps);
  }
}
