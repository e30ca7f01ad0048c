package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.syntax.Block.Callee;
import io.github.dualjit.syntax.Block.Symbol;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of a script, which stay references, entries and invocations. */
final class ScriptScope extends Scope {
  /** For the warnings. */
  final List<Usage> definitions = new ArrayList<>();

  final IdentityHashMap<Statement, Usage> usages = new IdentityHashMap<>();
  Block block;

  /** That of the statement being read. */
  Usage usage = new Usage();

  /** While a declaration's brackets are read, the sizes that they bring in. */
  @Nullable List<Statement> newSizes;

  private final boolean declaresInputs;
  private final Set<String> given;
  private final boolean closed;
  private final Set<String> givenArrays = new HashSet<>();
  private final Map<String, Statement.Declare> declarations = new HashMap<>();
  private final Set<String> freeNames = new HashSet<>();

  /** Where names were defined in blocks that have ended. */
  private final Map<String, Integer> expired = new HashMap<>();

  /** A call of a function with several results, which only a definition can take. */
  private @Nullable Operand several;

  /** The given names matter only without declarations. If closed, they are all the inputs. */
  ScriptScope(SourceText source, boolean declaresInputs, Set<String> given, boolean closed) {
    super(source);
    this.declaresInputs = declaresInputs;
    this.given = declaresInputs ? Set.of() : given;
    this.closed = declaresInputs || closed;
    for (String name : this.given) {
      if (name.endsWith("]")) {
        givenArrays.add(Names.stem(name));
      }
    }
    block = new Block(Block.Kind.TOP_LEVEL, null, new ArrayRules(this, null), usage, new Usage());
  }

  void note(Statement statement, Usage its) {
    usages.put(statement, its);
  }

  @Override
  boolean knows(String name) {
    return block.number(name, false) != null || given.contains(name) || freeNames.contains(name);
  }

  /** Whether the caller or a declaration makes it an input, so that it cannot be defined. */
  boolean isInput(String name, boolean asArray) {
    return declarations.containsKey(name)
        || (closed && (asArray ? givenArrays : given).contains(name));
  }

  @Override
  Operand name(String name, int start, int end) {
    Symbol symbol = block.number(name, false);
    if (symbol == null && newSizes != null && !block.arrays.isVisible(name)) {
      newSizes.add(declare(Role.SIZE, name, List.of(), start));
      symbol = block.number(name, false);
    }
    if (symbol != null) {
      usage.needs(symbol.usage());
      return new Operand(reference(name, start), start, end, symbol.isCondition(), 0);
    }
    Node constant = constant(name);
    if (constant != null && !given.contains(name) && !declarations.containsKey(name)) {
      return new Operand(constant, start, end);
    }
    if (closed && !given.contains(name)) {
      throw undeclared(name, start, false);
    }
    if (wholes > 0) {
      throw notWhole(
          start,
          Names.quote(name) + " is neither; define it first, as in n = 10, or declare it an index");
    }
    freeNames.add(name);
    return new Operand(Node.input(name), start, end);
  }

  Node reference(String name, int offset) {
    return Node.named(ScriptOps.REFERENCE, name, source.place(offset));
  }

  @Override
  boolean takesSeveralSubscripts(String stem) {
    return true;
  }

  @Override
  Operand entry(String stem, List<Operand> subscripts, int start, int end) {
    Node entry = Node.named(ScriptOps.ENTRY, stem, source.place(start), Operands.nodes(subscripts));
    block.arrays.read(entry, usage);
    return new Operand(entry, start, end);
  }

  /** For an entry of an array that the text neither declares nor defines. */
  void requireFreeArray(Node entry) {
    // Given names are checked later, against the entries that are really read.
    if (declaresInputs) {
      throw undeclared(entry.name(), entry.place().offset(), true);
    }
  }

  @Override
  void beginRange(String index, int start) {
    open(new Block(Block.Kind.RANGE, block, block.arrays, block.header, block.results), start);
    bind(index, start);
  }

  @Override
  void beginRoot(String unknown, int start) {
    beginRange(unknown, start);
  }

  @Override
  Operand endRange(Op op, String index, List<Operand> parts, int start, int end) {
    close();
    return new Operand(
        Node.named(op, index, source.place(start), Operands.nodes(parts)), start, end);
  }

  void open(Block inner, int offset) {
    if (inner.depth > Script.DEEPEST) {
      throw source.error(
          offset, "loops, ranges and functions may stand only " + Script.DEEPEST + " deep");
    }
    block = inner;
  }

  void close() {
    for (Map.Entry<String, Symbol> local : block.numbers.entrySet()) {
      expired.put(local.getKey(), local.getValue().offset());
    }
    block = Objects.requireNonNull(block.outer);
  }

  /** Brings in an index or a function's parameter, which hides any other meaning. */
  void bind(String name, int offset) {
    if (block.numbers.put(name, new Symbol(block.header, offset, false)) != null) {
      throw source.error(offset, Names.quote(name) + " is a parameter twice; rename one");
    }
  }

  /** Defines the name as the statement being read. */
  void define(String name, int offset, boolean isCondition) {
    if (!block.isInFunction) {
      Statement.Declare input = declarations.get(name);
      if (input != null && input.role() == Role.SIZE) {
        throw source.error(
            offset,
            (Names.quote(name) + " was taken for a size on line " + input.place().line())
                + "; define it above that declaration");
      }
      if (isInput(name, false)) {
        throw Mends.definedInput(source, name, offset);
      }
      if (freeNames.contains(name)) {
        throw Mends.definedLate(source, name, offset);
      }
    }
    Symbol earlier = block.number(name, true);
    if (earlier != null) {
      throw block.numbers.containsKey(name)
          ? Mends.definedTwice(source, name, offset, earlier.offset())
          : source.error(
              offset,
              (Names.quote(name) + " is already defined on line " + source.line(earlier.offset()))
                  + ", and a loop cannot change it; for a value that changes, define entries, as in"
                  + " h[t+1] = h[t] + ...");
    }
    block.numbers.put(name, new Symbol(usage, offset, isCondition));
  }

  /** The declaration, a size's included, that has brought in this name. */
  Statement.@Nullable Declare declarationOf(String name) {
    return declarations.get(name);
  }

  Statement.Declare declare(Role role, String name, List<Node> dimensions, int offset) {
    Statement.Declare earlier = declarations.get(name);
    Block top = block;
    while (top.outer != null) {
      top = top.outer;
    }
    if (earlier != null) {
      String how = earlier.role() == Role.SIZE ? " was taken for a size" : " is already declared";
      throw source.error(
          offset, Names.quote(name) + how + " on line " + earlier.place().line() + "; rename one");
    }
    if (top.numbers.containsKey(name) || top.arrays.isVisible(name)) {
      throw source.error(
          offset, Names.quote(name) + " is defined above, so it cannot be an input; rename one");
    }
    Statement.Declare declare = new Statement.Declare(source.place(offset), role, name, dimensions);
    declarations.put(name, declare);
    if (dimensions.isEmpty()) {
      top.numbers.put(name, new Symbol(top.header, offset, false));
    } else {
      top.arrays.declare(name, dimensions.size(), offset);
    }
    return declare;
  }

  /** Makes {@code index} data of what was taken for a size. */
  Statement.Declare redeclare(Statement.Declare size) {
    Statement.Declare index =
        new Statement.Declare(size.place(), Role.INDEX, size.name(), List.of());
    declarations.put(size.name(), index);
    return index;
  }

  @Override
  List<String> functionNames() {
    List<String> names = new ArrayList<>();
    for (Block at = block; at != null; at = at.outer) {
      names.addAll(at.functions.keySet());
    }
    return names;
  }

  @Override
  boolean hasFunction(String name) {
    return block.function(name, false) != null;
  }

  @Override
  Operand invoke(String name, List<Operand> arguments, int start, int end) {
    Callee function = Objects.requireNonNull(block.function(name, false));
    if (function.results == 0) {
      throw source.error(
          start,
          (Names.quote(name) + " cannot call itself; write a recurrence as a loop")
              + (Callables.isBuiltIn(name)
                  ? ", or Math." + name + " for the built-in function"
                  : ""));
    }
    if (arguments.size() != function.parameters) {
      throw source.error(
          start,
          (Names.shorten(name) + " takes " + function.parameters)
              + (function.parameters == 1 ? " argument" : " arguments")
              + (", but was given " + arguments.size()));
    }
    usage.needs(function.usage);
    block.arrays.call(function.arrays, start);
    Node node = Node.named(ScriptOps.INVOKE, name, source.place(start), Operands.nodes(arguments));
    Operand call = new Operand(node, start, end);
    if (function.results > 1) {
      requireSingleResults();
      several = call;
    }
    return call;
  }

  /** Refuses any call since the last check of a function that has several results. */
  void requireSingleResults() {
    if (several != null) {
      String name = several.node().name();
      throw source.error(
          several.start(),
          (Names.quote(name) + " has " + resultsOf(name) + " results; give each a name, as in")
              + (" a, b = " + Names.shorten(name) + "(...)"));
    }
  }

  /** For the value of a definition with several targets. */
  @SuppressWarnings("ReferenceEquality") // the call must be the whole value
  void requireResults(Operand value, int targets) {
    Node node = value.node();
    if (several != null && several.node() != node) {
      requireSingleResults();
    }
    several = null;
    if (!node.op().equals(ScriptOps.INVOKE)) {
      throw source.error(
          value.start(),
          "expected a call of a function with "
              + targets
              + " results; or define one name at a time");
    }
    if (resultsOf(node.name()) != targets) {
      int results = resultsOf(node.name());
      throw source.error(
          value.start(),
          (Names.quote(node.name()) + " has " + results + (results == 1 ? " result" : " results"))
              + (", but there are " + targets + " targets"));
    }
  }

  private int resultsOf(String function) {
    return Objects.requireNonNull(block.function(function, false)).results;
  }

  private SyntaxError undeclared(String name, int offset, boolean asArray) {
    String quoted = Names.quote(name);
    if (asArray ? knows(name) : block.arrays.isVisible(name)) {
      return source.error(
          offset,
          quoted
              + (asArray
                  ? " is a number, so it takes no subscript"
                  : " is an array; give it subscripts, as in " + Names.shorten(name) + "[i]"));
    }
    Integer local = expired.get(name);
    if (local != null && !asArray) {
      return source.error(
          offset,
          (quoted + " belongs to the loop, range or function that has it on line ")
              + (source.line(local) + "; to keep a value from a loop, define an array's entry"));
    }
    if (name.equals("end")) {
      return source.error(offset, "'end' closes nothing; remove it or add its for or function");
    }
    List<String> known = asArray ? block.arrays.names() : new ArrayList<>(given);
    for (Block at = block; at != null && !asArray; at = at.outer) {
      known.addAll(at.numbers.keySet());
    }
    return source.error(
        offset,
        (quoted + " is not declared" + suggestion(name, Names.nearest(name, known)))
            + (declaresInputs
                ? "; above this line, declare it with var, param or index, or define it"
                : "; declared: " + Names.list(given)));
  }
}
