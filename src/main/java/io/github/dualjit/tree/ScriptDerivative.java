package io.github.dualjit.tree;

import static io.github.dualjit.tree.Algebra.ONE;
import static io.github.dualjit.tree.Algebra.ZERO;
import static io.github.dualjit.tree.Place.NOWHERE;

import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Differential.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Differentiates a script by one variable. Each definition, array and function that depends on it
 * gets a tangent beside it, and each output is replaced. The result is for {@link ScriptPrinter}.
 */
public final class ScriptDerivative {
  /** A defined array, and the names of its tangent and of that one's presence, if it has them. */
  private record Array(
      Statement.NewArray start, @Nullable String tangent, @Nullable String presence) {}

  /** The functions for the tangents of the results and for their presences, if they are needed. */
  private record Variant(@Nullable String tangent, @Nullable String presence, List<Kind> results) {}

  /** A function, what it can see, and its tangents for each set of arguments that vary. */
  private record Callee(
      Statement.Function function,
      Body home,
      Map<List<Kind>, Variant> variants,
      List<Statement> statements) {}

  private final String variable;
  private final FreshNames names = new FreshNames(List.of());
  private final Set<Statement.NewArray> varying;
  private final Set<Statement.NewArray> gapped;

  /** Those that a function for presences does without. */
  private final Set<Statement> tangentStatements =
      Collections.newSetFromMap(new IdentityHashMap<>());

  private ScriptDerivative(
      String variable, Set<Statement.NewArray> varying, Set<Statement.NewArray> gapped) {
    this.gapped = gapped;
    this.variable = variable;
    this.varying = varying;
  }

  public static List<Statement> of(Script script, String variable) {
    // A loop may read an array above the statement that makes it vary, so this runs until it rests.
    Set<Statement.NewArray> varying = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<Statement.NewArray> gapped = Collections.newSetFromMap(new IdentityHashMap<>());
    ScriptParts parts = new ScriptParts(script.statements());
    while (true) {
      Interrupts.check();
      int known = varying.size() + gapped.size();
      ScriptDerivative pass = new ScriptDerivative(variable, varying, gapped);
      pass.names.avoid(parts);
      List<Statement> statements = pass.new Body(null).differentiate(script.statements());
      if (varying.size() + gapped.size() == known) {
        return statements;
      }
    }
  }

  static Node entry(String array, Node... subscripts) {
    return Node.named(ScriptOps.ENTRY, array, NOWHERE, subscripts);
  }

  private static Node invoke(String function, List<Node> arguments) {
    return Node.named(ScriptOps.INVOKE, function, NOWHERE, arguments.toArray(new Node[0]));
  }

  static Statement define(Node target, Node value) {
    return new Statement.Define(NOWHERE, List.of(target), value);
  }

  private Statement ofTangent(Statement statement) {
    tangentStatements.add(statement);
    return statement;
  }

  private List<Statement> withoutTangents(List<Statement> body, Iterator<Differential> results) {
    List<Statement> kept = new ArrayList<>();
    for (Statement statement : body) {
      if (statement instanceof Statement.Output) {
        kept.add(new Statement.Output(NOWHERE, results.next().presence()));
      } else if (statement instanceof Statement.For loop) {
        List<Statement> step = withoutTangents(loop.body(), results);
        kept.add(new Statement.For(NOWHERE, loop.index(), loop.first(), loop.last(), step));
      } else if (!tangentStatements.contains(statement)) {
        kept.add(statement);
      }
    }
    return kept;
  }

  /** The work on one body. */
  private final class Body extends Tangents {
    private final Map<String, Differential> numbers = new HashMap<>();
    private final Set<String> indexArrays = new HashSet<>();
    private final List<Differential> outputs = new ArrayList<>();
    private final Map<String, Array> arrays = new HashMap<>();
    private final Map<String, Callee> functions = new HashMap<>();

    // In pieces, since a function's tangents are added after it when calls are found.
    private final List<List<Statement>> pieces = new ArrayList<>();
    private List<Statement> statements = new ArrayList<>();

    // For the slope of a root's function: the indices and unknowns around it.
    private Set<String> open = Set.of();
    private @Nullable Body still;

    Body(@Nullable Body outer) {
      this(outer, outer == null ? ScriptDerivative.this.variable : outer.variable);
    }

    private Body(@Nullable Body outer, String variable) {
      super(variable, true, ScriptDerivative.this.names);
      pieces.add(statements);
      if (outer != null) {
        numbers.putAll(outer.numbers);
        indexArrays.addAll(outer.indexArrays);
        arrays.putAll(outer.arrays);
        functions.putAll(outer.functions);
      }
    }

    List<Statement> differentiate(List<Statement> body) {
      for (Statement statement : body) {
        add(statement);
      }
      List<Statement> all = new ArrayList<>();
      for (List<Statement> piece : pieces) {
        all.addAll(piece);
      }
      return all;
    }

    private void add(Statement statement) {
      if (statement instanceof Statement.Output output) {
        Differential dual = dual(output.value());
        outputs.add(dual);
        statements.add(new Statement.Output(NOWHERE, dual.partial()));
        return;
      }
      if (statement instanceof Statement.For loop) {
        Body step = new Body(this);
        step.numbers.put(loop.index(), Differential.constant(ZERO, true));
        List<Statement> body = step.differentiate(loop.body());
        statements.add(new Statement.For(NOWHERE, loop.index(), loop.first(), loop.last(), body));
        return;
      }
      // A tangent goes first, while any name that the statement will hide still has its meaning.
      if (statement instanceof Statement.Define define) {
        addTangents(define);
      } else if (statement instanceof Statement.AddTo add) {
        addTangents(add);
      } else if (statement instanceof Statement.Declare input) {
        declare(input);
      } else if (statement instanceof Statement.NewArray start) {
        String tangent = varying.contains(start) ? names.like("d_" + start.name()) : null;
        String presence = gapped.contains(start) ? names.like("has_d_" + start.name()) : null;
        arrays.put(start.name(), new Array(start, tangent, presence));
      }
      statements.add(statement);
      if (statement instanceof Statement.Function function) {
        Callee callee = new Callee(function, new Body(this), new HashMap<>(), new ArrayList<>());
        functions.put(function.name(), callee);
        statements = new ArrayList<>();
        pieces.addAll(List.of(callee.statements, statements));
      }
    }

    private void declare(Statement.Declare input) {
      boolean isWhole = input.role() == Statement.Role.INDEX || input.role() == Statement.Role.SIZE;
      if (input.name().equals(variable)) {
        numbers.put(variable, new Differential(ZERO, ONE, ONE));
      } else if (isWhole && input.dimensions().isEmpty()) {
        numbers.put(input.name(), Differential.constant(ZERO, true));
      } else if (isWhole) {
        indexArrays.add(input.name());
      }
    }

    private Differential dual(Node value) {
      return duals(List.of(value)).get(0);
    }

    private List<Differential> duals(List<Node> values) {
      List<Node> clear = Substitution.unshadow(values, this::hasTangent, names);
      return Derivative.of(clear, this);
    }

    private boolean hasTangent(String name) {
      Differential known = numbers.get(name);
      return name.equals(variable) || (known != null && known.varies());
    }

    private void addTangents(Statement.AddTo add) {
      Differential term = dual(add.value());
      if (term.varies()) {
        Array array = mark(add.target(), true, false);
        Node[] subscripts = add.target().operands();
        if (array.tangent != null) {
          Node target = entry(array.tangent, subscripts);
          statements.add(ofTangent(new Statement.AddTo(NOWHERE, target, term.partial())));
        }
        if (array.presence != null) {
          Node target = entry(array.presence, subscripts);
          statements.add(new Statement.AddTo(NOWHERE, target, term.presence()));
        }
      }
    }

    private void addTangents(Statement.Define define) {
      Differential value;
      List<Kind> kinds;
      if (define.targets().size() == 1) {
        value = dual(define.value());
        kinds = List.of(Kind.of(value));
      } else {
        Differential[] arguments =
            duals(List.of(define.value().operands())).toArray(new Differential[0]);
        value = ofCall(define.value(), arguments);
        kinds = variant(define.value(), arguments).results;
      }
      List<Node> tangents = new ArrayList<>();
      List<Node> presences = new ArrayList<>();
      for (int i = 0; i < kinds.size(); i++) {
        Node target = define.targets().get(i);
        Kind kind = kinds.get(i);
        Array array = target.arity() > 0 ? mark(target, kind.varies(), kind != Kind.VARYING) : null;
        Node tangent =
            store(target, "d_", array == null ? null : array.tangent, value.partial(), tangents);
        Node known = value.hasGaps() ? value.presence() : kind.varies() ? ONE : ZERO;
        Node presence =
            store(target, "has_d_", array == null ? null : array.presence, known, presences);
        if (array == null) {
          numbers.put(target.name(), standIn(kind, tangent, presence));
        }
      }
      if (!tangents.isEmpty()) {
        statements.add(ofTangent(new Statement.Define(NOWHERE, tangents, value.partial())));
      }
      if (!presences.isEmpty()) {
        statements.add(new Statement.Define(NOWHERE, presences, value.presence()));
      }
    }

    /** Finds a place beside the target. A constant goes there at once, and needs no name. */
    private Node store(
        Node target, String prefix, @Nullable String array, Node value, List<Node> pending) {
      if (!value.isConstant()) {
        Node place =
            array == null
                ? Node.input(names.like(prefix + target.name()))
                : entry(array, target.operands());
        pending.add(place);
        return place;
      }
      if (array != null) {
        Statement statement = define(entry(array, target.operands()), value);
        statements.add(prefix.equals("d_") ? ofTangent(statement) : statement);
      }
      return value;
    }

    private Differential standIn(Kind kind, Node tangent, Node presence) {
      return kind.varies()
          ? new Differential(ZERO, tangent, kind == Kind.GAPPED ? presence : ONE)
          : Differential.constant(ZERO, kind == Kind.FIXED);
    }

    /** Notes what a defined array needs. It has that from the next pass on. */
    private Array mark(Node entry, boolean varies, boolean leavesGap) {
      Array array = Objects.requireNonNull(arrays.get(entry.name()));
      if (varies) {
        varying.add(array.start);
      }
      if (leavesGap && array.tangent != null) {
        gapped.add(array.start);
      }
      return array;
    }

    @Override
    Differential ofLeaf(Node leaf) {
      if (leaf.op().equals(ScriptOps.REFERENCE)) {
        Differential known = numbers.getOrDefault(leaf.name(), Differential.constant(leaf, false));
        return new Differential(leaf, known.partial(), known.presence(), known.isFixed());
      }
      Array array = leaf.isInput() ? null : arrays.get(leaf.name());
      if (array == null) {
        return !leaf.isInput() && indexArrays.contains(leaf.name())
            ? Differential.constant(leaf, true)
            : super.ofLeaf(leaf);
      }
      return new Differential(
          leaf,
          array.tangent == null ? ZERO : entry(array.tangent, leaf.operands()),
          array.presence == null ? ONE : entry(array.presence, leaf.operands()));
    }

    @Override
    Differential ofCall(Node call, Differential[] arguments) {
      Variant variant = variant(call, arguments);
      List<Node> operands = new ArrayList<>(List.of(call.operands()));
      for (Differential argument : arguments) {
        if (argument.hasGaps()) {
          operands.add(argument.presence());
        }
      }
      Node presence = variant.presence == null ? ONE : invoke(variant.presence, operands);
      for (Differential argument : arguments) {
        if (argument.varies()) {
          operands.add(argument.partial());
        }
      }
      return new Differential(
          call, variant.tangent == null ? ZERO : invoke(variant.tangent, operands), presence);
    }

    private Variant variant(Node call, Differential[] arguments) {
      List<Kind> kinds = Kind.of(List.of(arguments));
      Callee callee = Objects.requireNonNull(functions.get(call.name()));
      Variant variant = callee.variants.get(kinds);
      if (variant == null) {
        variant = new Body(callee.home).specialise(callee, kinds);
        callee.variants.put(kinds, variant);
      }
      return variant;
    }

    private Variant specialise(Callee callee, List<Kind> kinds) {
      Statement.Function function = callee.function;
      List<String> parameters = new ArrayList<>(function.parameters());
      List<String> tangents = new ArrayList<>();
      for (int i = 0; i < kinds.size(); i++) {
        String name = parameters.get(i);
        Kind kind = kinds.get(i);
        Node tangent = kind.varies() ? parameter("d_" + name, tangents) : ZERO;
        Node presence = kind == Kind.GAPPED ? parameter("has_d_" + name, parameters) : ONE;
        numbers.put(name, standIn(kind, tangent, presence));
      }
      List<Statement> body = differentiate(function.body());
      List<Kind> results = Kind.of(outputs);
      String presence = null;
      if (results.contains(Kind.GAPPED)) {
        presence = names.like("has_d_" + function.name());
        List<Statement> lean = withoutTangents(body, outputs.iterator());
        callee.statements.add(
            new Statement.Function(NOWHERE, presence, List.copyOf(parameters), lean));
      } else if (!results.contains(Kind.VARYING)) {
        return new Variant(null, null, results);
      }
      String name = names.like("d_" + function.name());
      parameters.addAll(tangents);
      callee.statements.add(ofTangent(new Statement.Function(NOWHERE, name, parameters, body)));
      return new Variant(name, presence, results);
    }

    private Node parameter(String like, List<String> parameters) {
      parameters.add(names.like(like));
      return Node.input(parameters.get(parameters.size() - 1));
    }

    @Override
    Body by(String unknown, Set<String> around) {
      Body body = new Body(this, unknown);
      body.statements = statements;
      body.open = FreeIndices.union(open, around);
      body.numbers.replaceAll((name, known) -> Differential.constant(ZERO, known.isFixed()));
      body.arrays.replaceAll((name, array) -> new Array(array.start, null, null));
      body.functions.replaceAll(
          (name, callee) ->
              new Callee(callee.function, callee.home.still(), new HashMap<>(), callee.statements));
      return body;
    }

    /** A function's home, in which nothing moves. */
    private Body still() {
      if (still == null) {
        still = by(names.like("still"), Set.of());
      }
      return still;
    }

    @Override
    Node ofFold(Node range, Differential term, Set<String> indices) {
      Node call =
          FoldTangent.call(range, term, FreeIndices.union(indices, open), names, statements);
      tangentStatements.add(statements.get(statements.size() - 1));
      return call;
    }
  }
}
