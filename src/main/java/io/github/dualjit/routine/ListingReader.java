package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Op;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes a routine from the words that a {@link ListingWriter} wrote, and trusts none of them. */
public final class ListingReader {
  private static final int DEEPEST = 200;

  public final Routine routine;
  public final SourceLines lines = new SourceLines();

  /** All that the routine names. */
  public final List<Storage> arrays = new ArrayList<>();

  private final Listing listing;
  private final Values values;
  private final Graph graph;
  private final IntList nodes = new IntList();

  /** The constants among the nodes, before they were rounded. */
  private final Map<Integer, Double> doubles = new HashMap<>();

  private int next;

  /** If it {@code simplifies}, operations take the builder's forms, and lose their lines. */
  ListingReader(Listing listing, Builder builder, int outputArray, boolean simplifies) {
    this.listing = listing;
    values = new Values(builder);
    graph = values.graph;
    for (int left = count(); left > 0; left--) {
      arrays.add(array(outputArray));
    }
    for (int left = count(); left > 0; left--) {
      nodes.add(newNode(simplifies));
    }
    int variables = below(arrays.size());
    routine =
        new Routine(
            values, body(0), arrays.get(variables), List.copyOf(arrays.subList(0, variables)));
    require(next == listing.words().length);
    require(
        routine.outputs().array == outputArray
            && !routine.body().isEmpty()
            && routine.body().get(0) instanceof Allocate first
            && Failures.isCell(first.storage()));
  }

  private void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException("a method's routine is malformed at word " + next);
    }
  }

  private int word() {
    require(next < listing.words().length);
    return listing.words()[next++];
  }

  private int below(int bound) {
    int word = word();
    require(word >= 0 && word < bound);
    return word;
  }

  private int count() {
    return below(listing.words().length);
  }

  private Storage array(int outputArray) {
    String name = listing.names().get(below(listing.names().size()));
    int role = below(ListingWriter.WHOLE_MUTABLE + 1);
    int offset = values.wholes.of(below(Integer.MAX_VALUE));
    int[] dimensions = new int[count()];
    for (int i = 0; i < dimensions.length; i++) {
      dimensions[i] = values.wholes.of(below(Integer.MAX_VALUE));
    }
    return switch (role) {
      case ListingWriter.VARIABLES -> Storage.view(name, Port.POINT.number(), offset, dimensions);
      case ListingWriter.PARAMETERS ->
          Storage.view(name, Port.PARAMETERS.number(), offset, dimensions);
      case ListingWriter.OUTPUTS -> Storage.view(name, outputArray, offset, dimensions);
      case ListingWriter.DATA -> Storage.of(name, Storage.Kind.DATA, dimensions);
      case ListingWriter.INDEX -> Storage.of(name, Storage.Kind.INDEX, dimensions);
      case ListingWriter.FAILURES -> Failures.newCell();
      case ListingWriter.SCRATCH -> Storage.of(name, Storage.Kind.SCRATCH, dimensions);
      case ListingWriter.WHOLE_SCRATCH -> Storage.of(name, Storage.Kind.WHOLE_SCRATCH, dimensions);
      case ListingWriter.MUTABLE -> Storage.mutable(name, Storage.Kind.SCRATCH, dimensions);
      default -> Storage.mutable(name, Storage.Kind.WHOLE_SCRATCH, dimensions);
    };
  }

  private int newNode(boolean simplifies) {
    int tag = below(ListingWriter.FIRST_OPERATION + listing.operations().size());
    if (tag <= ListingWriter.WHOLE) {
      long bits = (long) word() << 32 | Integer.toUnsignedLong(word());
      return tag == ListingWriter.WHOLE
          ? values.wholes.of(bits)
          : constant(Double.longBitsToDouble(bits));
    }
    if (tag < ListingWriter.FIRST_OPERATION) {
      return tag == ListingWriter.REAL_LEAF ? values.newReal() : values.newWhole();
    }
    Op op = listing.operations().get(tag - ListingWriter.FIRST_OPERATION);
    Place place = place();
    require(op.arity() > 0);
    int[] operands = new int[op.arity()];
    boolean isReal = !op.instruction().isWhole();
    double[] numbers = new double[operands.length];
    boolean folds = simplifies && op.key() == null && !keepsOrigins();
    for (int k = 0; k < operands.length; k++) {
      int position = below(nodes.size());
      operands[k] = nodes.get(position);
      folds &= doubles.containsKey(position);
      numbers[k] = folds ? doubles.get(position) : 0;
      require(graph.isWhole(operands[k]) == op.instruction().takesWhole(k));
      isReal &= !graph.isWhole(operands[k]);
    }
    if (folds && isReal) {
      return constant(op.evaluate(numbers));
    }
    lines.note(graph.size() - 1, Place.NOWHERE);
    int node = simplifies && isReal ? values.builder.apply(op, operands) : graph.add(op, operands);
    lines.note(node, place);
    return node;
  }

  /** Other precisions round the constants that the method itself computes, in doubles. */
  private boolean keepsOrigins() {
    return values.builder.arithmetic().isWide() && !values.builder.arithmetic().single();
  }

  private int constant(double real) {
    doubles.put(nodes.size(), real);
    return real == 0 ? graph.constant(real) : values.builder.constant(real);
  }

  private Place place() {
    int name = word();
    require(name >= NONE && name < listing.names().size());
    return name == NONE ? Place.NOWHERE : lines.place(listing.names().get(name));
  }

  private int node() {
    return nodes.get(below(nodes.size()));
  }

  private int nodeOrNone() {
    int number = word();
    require(number >= NONE && number < nodes.size());
    return number == NONE ? NONE : nodes.get(number);
  }

  private Access access() {
    Storage storage = arrays.get(below(arrays.size()));
    int guard = nodeOrNone();
    Place place = place();
    int[] subscripts = new int[storage.dimensions.length];
    for (int i = 0; i < subscripts.length; i++) {
      subscripts[i] = node();
    }
    return new Access(storage, subscripts, guard, place);
  }

  private List<Command> body(int depth) {
    require(depth < DEEPEST);
    List<Command> body = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      body.add(
          switch (below(ListingWriter.BRANCH + 1)) {
            case ListingWriter.ALLOCATE ->
                new Allocate(arrays.get(below(arrays.size())), below(2) == 1);
            case ListingWriter.LOAD -> new Load(node(), access());
            case ListingWriter.STORE -> new Store(access(), node());
            case ListingWriter.ADD -> new AddTo(access(), node());
            case ListingWriter.LOOP -> loop(depth + 1);
            default -> branch(depth + 1);
          });
    }
    return body;
  }

  private Loop loop(int depth) {
    int[] heading = {node(), node(), node(), nodeOrNone()};
    Range range = Range.of(heading[0], heading[1], heading[2], "", place());
    List<Command> body = body(depth);
    List<Sum> sums = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      sums.add(new Sum(node(), node(), node(), true));
    }
    List<Carry> carries = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      carries.add(new Carry(node(), node(), node(), node()));
    }
    return new Loop(heading[3] == NONE ? range : range.until(heading[3]), body, sums, carries);
  }

  private Branch branch(int depth) {
    int condition = node();
    List<Command> then = body(depth);
    List<Command> otherwise = body(depth);
    List<Merge> merges = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      merges.add(new Merge(node(), node(), node()));
    }
    return values.branch(condition, then, otherwise, merges);
  }
}
