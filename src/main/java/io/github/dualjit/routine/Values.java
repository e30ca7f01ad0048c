package io.github.dualjit.routine;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.List;

/** The graph that a routine's commands name, and the maker of its leaves. */
public final class Values {
  public final Builder builder;
  public final Graph graph;
  public final Wholes wholes;

  private final List<Size> sizes = new ArrayList<>();
  private final IntList sizeLeaves = new IntList();
  private int reals;
  private int wholeLeaves;
  private int labels;

  public Values(Builder builder) {
    this.builder = builder;
    graph = builder.graph();
    wholes = new Wholes(builder);
  }

  public int newReal() {
    return graph.input(Port.REAL, reals++);
  }

  public int newWhole() {
    return graph.input(Port.WHOLE, wholeLeaves++);
  }

  /** A new leaf of a node's type. */
  public int newLike(int node) {
    return graph.isWhole(node) ? newWhole() : newReal();
  }

  public int newSize(Size size) {
    sizeLeaves.add(graph.input(Port.SIZE, sizes.size()));
    sizes.add(size);
    return sizeLeaves.last();
  }

  public int sizeLeaf(int position) {
    return sizeLeaves.get(position);
  }

  public int newLabel() {
    return labels++;
  }

  /** What the leaves of {@link Port#SIZE} stand for, by position. */
  public List<Size> sizes() {
    return sizes;
  }

  /** Whether a node is the length of a tape that grows during a call. */
  public boolean isCapacity(int node) {
    return graph.isInput(node)
        && graph.port(node) == Port.SIZE
        && sizes.get(graph.position(node)) instanceof Size.Capacity;
  }

  /** Adds a load to a body, and returns its leaf. */
  public int load(Access from, List<Command> body) {
    int value = from.storage().isWhole() ? newWhole() : newReal();
    body.add(new Command.Load(value, from));
    return value;
  }

  /** A loop that no text names. */
  public Range newRange(int from, int to) {
    return Range.of(newWhole(), from, to, "", Place.NOWHERE);
  }

  /** A branch that no text names. */
  public Branch branch(
      int condition, List<Command> then, List<Command> otherwise, List<Merge> merges) {
    return new Branch(condition, then, otherwise, merges, newLabel(), Place.NOWHERE);
  }

  /** How many steps a loop takes. */
  public int count(Range range) {
    return wholes.max(wholes.subtract(range.to(), range.from()), wholes.of(0));
  }
}
