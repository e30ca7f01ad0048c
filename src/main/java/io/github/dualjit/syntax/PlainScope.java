package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Constants;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The names of plain text, where a definition stands for its tree and {@code x[3]} is a name. */
final class PlainScope extends Scope {
  /** A name's node. All uses of the name share it. */
  static final class Meaning {
    final String name;
    final Node node;
    final boolean isCondition;

    /** Null for an input. */
    final @Nullable Usage usage;

    private Meaning(String name, Node node, boolean isCondition, @Nullable Usage usage) {
      this.name = name;
      this.node = node;
      this.isCondition = isCondition;
      this.usage = usage;
    }
  }

  private final Set<String> declared;
  private final boolean closed;
  private final Tally tally;
  private final boolean keepsRanges;
  private final Map<String, Meaning> meanings = new HashMap<>();
  private @Nullable Set<String> matrices;
  private @Nullable Constants constants;
  private @Nullable PlainRanges ranges;

  /** That of the statement being read. */
  Usage usage = new Usage();

  /** A closed scope refuses names that are not declared. An open one makes them inputs. */
  PlainScope(
      SourceText source, Set<String> declared, boolean closed, Tally tally, boolean keepsRanges) {
    super(source);
    this.declared = declared;
    this.closed = closed;
    this.tally = tally;
    this.keepsRanges = keepsRanges;
  }

  private PlainRanges ranges() {
    if (ranges == null) {
      ranges = new PlainRanges(this, tally, keepsRanges);
    }
    return ranges;
  }

  /** The ranges that stay loops, if there are any. */
  @Nullable KeptRanges kept() {
    return ranges == null ? null : ranges.kept;
  }

  @Override
  boolean knows(String name) {
    return meanings.containsKey(name) || declared.contains(name);
  }

  @Override
  void beginWhole(int offset) {
    if (wholes > 0) {
      throw notWhole(offset, "it cannot hold another subscript or range");
    }
    super.beginWhole(offset);
  }

  @Override
  Operand name(String name, int start, int end) {
    Node index = ranges == null ? null : ranges.index(name);
    if (index != null) {
      return new Operand(index, start, end, false, 1);
    }
    Node constant = constant(name);
    if (constant != null && !knows(name)) {
      return new Operand(constant, start, end);
    }
    Meaning meaning = find(name, start);
    Node node = wholes > 0 ? valueOf(meaning, start) : use(meaning);
    return new Operand(node, start, end, meaning.isCondition, 0);
  }

  /** What a subscript or a bound takes for a name. */
  private Node valueOf(Meaning meaning, int offset) {
    Node node = use(meaning);
    if (node.isConstant()) {
      return node;
    }
    if (node.isStructured()) {
      throw new KeptRanges.Irregular();
    }
    if (constants == null) {
      constants = new Constants(true);
    }
    double value = constants.valueOf(node);
    if (value == Constants.UNKNOWN) {
      throw notWhole(
          offset, Names.quote(meaning.name) + " is neither; define it first, as in n = 10");
    }
    if (!Constants.isExact(value)) {
      throw source.error(offset, Constants.inexact(value));
    }
    Node number = Node.constant(value);
    return meaning.isCondition ? Node.call(Ops.NOT_EQUAL, number, Node.constant(0)) : number;
  }

  /** Only a given name, such as one of a written-out matrix, has several. */
  @Override
  boolean takesSeveralSubscripts(String stem) {
    if (matrices == null) {
      matrices = new HashSet<>();
      for (String name : declared) {
        if (name.indexOf(',') >= 0) {
          matrices.add(Names.stem(name));
        }
      }
    }
    return matrices.contains(stem);
  }

  @Override
  Operand entry(String stem, List<Operand> subscripts, int start, int end) {
    if (ranges != null && ranges.isOpen()) {
      return ranges.entry(stem, subscripts, start, end);
    }
    int[] values = new int[subscripts.size()];
    for (int i = 0; i < values.length; i++) {
      Node node = subscripts.get(i).node();
      boolean isValid = node.isConstant() && node.value() == Math.max(0, (int) node.value());
      values[i] = isValid ? (int) node.value() : ranges().subscript(subscripts.get(i));
    }
    return new Operand(use(findNumber(Names.entry(stem, values), start)), start, end);
  }

  @Override
  void beginRange(String index, int start) {
    ranges().begin(index);
  }

  @Override
  Operand endRange(Op op, String index, List<Operand> parts, int start, int end) {
    return ranges().end(op, index, parts, start, end);
  }

  boolean admits(String name) {
    return !closed || knows(name);
  }

  /** For a name with a subscript. */
  Meaning findNumber(String name, int offset) {
    Meaning meaning = find(name, offset);
    if (meaning.isCondition) {
      throw source.error(
          offset, Names.quote(name) + " is a condition; give it a name without a subscript");
    }
    return meaning;
  }

  private Meaning find(String name, int offset) {
    Meaning meaning = meanings.get(name);
    if (meaning == null) {
      if (!admits(name)) {
        throw undeclared(name, offset);
      }
      meaning = new Meaning(name, Node.input(name), false, null);
      meanings.put(name, meaning);
    }
    return meaning;
  }

  Node use(Meaning meaning) {
    if (meaning.usage != null) {
      usage.needs(meaning.usage);
    }
    return meaning.node;
  }

  /** Defines the name as the statement being read, and returns what stands for it. */
  Operand define(String name, int offset, Operand value) {
    Meaning earlier = meanings.get(name);
    if (earlier != null && earlier.usage != null) {
      throw Mends.definedTwice(source, name, offset, earlier.usage.offset);
    }
    if (closed && declared.contains(name)) {
      throw Mends.definedInput(source, name, offset);
    }
    if (earlier != null) {
      throw Mends.definedLate(source, name, offset);
    }
    usage.name = name;
    usage.offset = offset;
    Node node = value.node().isStructured() ? ranges().keep(value.node(), offset) : value.node();
    meanings.put(name, new Meaning(name, node, value.isCondition(), usage));
    return new Operand(node, value.start(), value.end(), value.isCondition(), 0);
  }

  private SyntaxError undeclared(String name, int offset) {
    TreeSet<String> known = new TreeSet<>(Names::compare);
    known.addAll(declared);
    known.addAll(meanings.keySet());
    String nearest = Names.nearest(name, known);
    String stem = name.substring(0, name.indexOf('[') + 1);
    for (String neighbour : Arrays.asList(known.higher(name), known.lower(name))) {
      nearest =
          !stem.isEmpty() && neighbour != null && neighbour.startsWith(stem) ? neighbour : nearest;
    }
    return source.error(
        offset,
        Names.quote(name)
            + " is not declared"
            + suggestion(name, nearest)
            + (name.endsWith("]") ? "; subscripts count from 0" : "")
            + "; declared: "
            + Names.list(declared));
  }
}
