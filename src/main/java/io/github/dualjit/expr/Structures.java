package io.github.dualjit.expr;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.tree.Place.NOWHERE;
import static java.util.Objects.requireNonNull;

import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The arrays, ranges and statements of a structured model, meant to be imported statically beside
 * {@link Functions}.
 *
 * <pre>{@code
 * Variable a = variable("a"), n = variable("n"), t = variable("t");
 * Model decay = Model.of(List.of(
 *     variables(a),
 *     parameters(entry("y", n)),
 *     define(entry("h", 0), constant(1)),
 *     loop(range(t, 0, n.minus(1)),
 *         define(entry("h", t.plus(1)), a.times(entry("h", t))),
 *         output(entry("h", t).minus(entry("y", t))))));
 * }</pre>
 *
 * <p>Each method builds what the text of the same shape means. As in text, a {@link Variable} is
 * only a name: the statements above it make it an input, a size, a definition, an index or a
 * function's parameter. These methods only build a tree, and any thread may call them; {@code
 * Model.of} checks the whole. A null argument is a {@link NullPointerException}.
 */
public final class Structures {
  private Structures() {}

  /**
   * Names an entry of an array.
   *
   * @param array the array's name
   * @param subscripts one or more whole numbers from 0
   * @return {@code array[subscripts]}
   * @throws IllegalArgumentException if the name is not valid, or there is no subscript
   */
  public static Expr entry(String array, Expr... subscripts) {
    if (subscripts.length == 0) {
      throw new IllegalArgumentException(
          "an entry of " + Names.quote(array) + " needs a subscript");
    }
    return new Expr(Node.named(ScriptOps.ENTRY, plain(array), NOWHERE, nodes(subscripts)));
  }

  /**
   * As {@link #entry(String, Expr...)}, with constants.
   *
   * @param array the array's name
   * @param first the first subscript
   * @param more any others
   * @return the variable named as in {@code W[1, 2]}
   * @throws IllegalArgumentException if the name is not valid, or a subscript is negative
   */
  public static Variable entry(String array, int first, int... more) {
    int[] subscripts = new int[more.length + 1];
    subscripts[0] = first;
    System.arraycopy(more, 0, subscripts, 1, more.length);
    return Functions.variable(Names.entry(plain(array), subscripts));
  }

  /**
   * Makes a range, for a loop or for a sum and its like.
   *
   * @param index a name without a subscript
   * @param first its first value
   * @param last its last value; if that is less than the first, the range is empty
   * @return {@code index = first..last}
   * @throws IllegalArgumentException if the index has a subscript
   */
  public static IndexRange range(Variable index, Expr first, Expr last) {
    plain(index.name());
    return new IndexRange(index, requireNonNull(first, "first"), requireNonNull(last, "last"));
  }

  /**
   * As {@link #range(Variable, Expr, Expr)}, from a constant.
   *
   * @param index a name without a subscript
   * @param first its first value
   * @param last its last value
   * @return {@code index = first..last}
   */
  public static IndexRange range(Variable index, int first, Expr last) {
    return range(index, constant(first), last);
  }

  /**
   * As {@link #range(Variable, Expr, Expr)}, between constants.
   *
   * @param index a name without a subscript
   * @param first its first value
   * @param last its last value
   * @return {@code index = first..last}
   */
  public static IndexRange range(Variable index, int first, int last) {
    return range(index, constant(first), constant(last));
  }

  /**
   * Takes the logarithm of the sum of the terms' exponentials, without overflow.
   *
   * @param terms the terms
   * @return {@code logsumexp(terms)}, or negative infinity if there are none
   */
  public static Expr logsumexp(List<? extends Expr> terms) {
    return terms.isEmpty() ? constant(Double.NEGATIVE_INFINITY) : Calls.call(Ops.LOGSUMEXP, terms);
  }

  /**
   * Solves an equation from a guess. The derivatives are those of the implicit function.
   *
   * @param unknown a name without a subscript, which hides any other meaning inside {@code f}
   * @param guess where to start looking
   * @param f what is to be zero
   * @return {@code root(unknown = guess, f)}, which is NaN where no root is found
   * @throws IllegalArgumentException if the unknown has a subscript
   */
  public static Expr root(Variable unknown, Expr guess, Expr f) {
    return new Expr(Node.named(ScriptOps.ROOT, plain(unknown.name()), NOWHERE, guess.node, f.node));
  }

  /**
   * As {@link #root(Variable, Expr, Expr)}, within a bracket.
   *
   * @param unknown a name without a subscript
   * @param low one end
   * @param high the other end
   * @param f what is to be zero
   * @return {@code root(unknown = low..high, f)}, which is NaN unless {@code f} is zero at an end
   *     or has another sign at each
   */
  public static Expr root(Variable unknown, Expr low, Expr high, Expr f) {
    return new Expr(
        Node.named(ScriptOps.ROOT, plain(unknown.name()), NOWHERE, low.node, high.node, f.node));
  }

  /**
   * Calls a {@link #function} that a statement above defines.
   *
   * @param function its name
   * @param arguments one for each of its parameters
   * @return {@code function(arguments)}
   * @throws IllegalArgumentException if the name is not valid
   */
  public static Expr call(String function, Expr... arguments) {
    return new Expr(Node.named(ScriptOps.INVOKE, plain(function), NOWHERE, nodes(arguments)));
  }

  /**
   * Declares variables, in the order that kernels take them.
   *
   * @param inputs a name for each number, and for each array an {@link #entry} whose subscripts are
   *     its dimensions
   * @return {@code var inputs}
   * @throws IllegalArgumentException if one is neither
   */
  public static ModelStatement variables(Expr... inputs) {
    return declare(Role.VAR, inputs);
  }

  /**
   * Declares real data.
   *
   * @param inputs as for {@link #variables}
   * @return {@code param inputs}
   * @throws IllegalArgumentException if one is neither a name nor an entry
   */
  public static ModelStatement parameters(Expr... inputs) {
    return declare(Role.PARAM, inputs);
  }

  /**
   * Declares whole-number data, for subscripts, bounds and dimensions.
   *
   * @param inputs as for {@link #variables}
   * @return {@code index inputs}
   * @throws IllegalArgumentException if one is neither a name nor an entry
   */
  public static ModelStatement indices(Expr... inputs) {
    return declare(Role.INDEX, inputs);
  }

  private static ModelStatement declare(Role role, Expr[] inputs) {
    List<Statement> declarations = new ArrayList<>();
    for (Expr input : inputs) {
      Node node = target(input);
      declarations.add(new Statement.Declare(NOWHERE, role, node.name(), List.of(node.operands())));
    }
    return new ModelStatement(declarations, 0);
  }

  /**
   * Defines a name or an entry, once.
   *
   * @param target a {@link Variable} or an {@link #entry}
   * @param value what it stands for
   * @return {@code target = value}
   * @throws IllegalArgumentException if the target is neither
   */
  public static ModelStatement define(Expr target, Expr value) {
    return define(List.of(target), value);
  }

  /**
   * Defines names or entries as the results of a function.
   *
   * @param targets one for each result
   * @param call a {@link #call} of the function
   * @return {@code targets = call}
   * @throws IllegalArgumentException if there is no target, or one is neither a name nor an entry
   */
  public static ModelStatement define(List<? extends Expr> targets, Expr call) {
    List<Node> nodes = new ArrayList<>();
    for (Expr target : targets) {
      nodes.add(target(target));
    }
    if (nodes.isEmpty()) {
      throw new IllegalArgumentException("a definition needs at least 1 target, but was given 0");
    }
    return single(new Statement.Define(NOWHERE, nodes, call.node));
  }

  /**
   * Adds into an entry that is defined already.
   *
   * @param entry an {@link #entry}
   * @param term what to add
   * @return {@code entry += term}
   * @throws IllegalArgumentException if the target is neither a name nor an entry
   */
  public static ModelStatement addTo(Expr entry, Expr term) {
    return single(new Statement.AddTo(NOWHERE, target(entry), term.node));
  }

  /**
   * Makes a bare expression: an output of the model, one for each step of the loops around it, or a
   * result of a function.
   *
   * @param value the expression
   * @return the statement
   */
  public static ModelStatement output(Expr value) {
    return single(new Statement.Output(NOWHERE, value.node));
  }

  /**
   * Runs statements for each value of an index, in order.
   *
   * @param range the index and its values
   * @param body the statements
   * @return {@code for range ... end}
   * @throws IllegalArgumentException if loops and functions would nest more than 60 deep
   */
  public static ModelStatement loop(IndexRange range, ModelStatement... body) {
    List<Statement> parts = ModelStatement.parts(Arrays.asList(body));
    return block(
        new Statement.For(NOWHERE, range.index.name(), range.first.node, range.last.node, parts),
        body);
  }

  /**
   * Defines a function of numbers, whose results are the {@link #output}s of its body.
   *
   * @param name what a {@link #call} gives
   * @param parameters names without subscripts
   * @param body the statements
   * @return {@code function name(parameters) ... end}
   * @throws IllegalArgumentException if a name is not valid, or loops and functions would nest more
   *     than 60 deep
   */
  public static ModelStatement function(
      String name, List<Variable> parameters, ModelStatement... body) {
    List<String> names = new ArrayList<>();
    for (Variable parameter : parameters) {
      names.add(plain(parameter.name()));
    }
    List<Statement> parts = ModelStatement.parts(Arrays.asList(body));
    return block(new Statement.Function(NOWHERE, plain(name), names, parts), body);
  }

  private static ModelStatement single(Statement statement) {
    return new ModelStatement(List.of(statement), 0);
  }

  private static ModelStatement block(Statement statement, ModelStatement[] body) {
    int depth = 0;
    for (ModelStatement inner : body) {
      depth = Math.max(depth, inner.depth);
    }
    if (depth == Script.DEEPEST) {
      throw new IllegalArgumentException("loops and functions may stand only " + depth + " deep");
    }
    return new ModelStatement(List.of(statement), depth + 1);
  }

  /** A name without a subscript, or an entry node. */
  private static Node target(Expr target) {
    Node node = target.node;
    if (!node.isInput() && !node.op().equals(ScriptOps.ENTRY)) {
      throw new IllegalArgumentException(
          "expected a name or an entry, but found " + Names.quote(target.toString()));
    }
    if (!node.isInput() || Names.isPlain(node.name())) {
      return node;
    }
    List<Expr> subscripts = new ArrayList<>();
    for (int subscript : Names.subscripts(node.name())) {
      subscripts.add(constant(subscript));
    }
    return entry(Names.stem(node.name()), subscripts.toArray(new Expr[0])).node;
  }

  private static String plain(String name) {
    if (!Names.isPlain(Names.requireValid(name))) {
      throw new IllegalArgumentException(
          "expected a name without a subscript, but found " + Names.quote(name));
    }
    return name;
  }

  private static Node[] nodes(Expr[] expressions) {
    return Model.nodes(Arrays.asList(expressions)).toArray(new Node[0]);
  }
}
