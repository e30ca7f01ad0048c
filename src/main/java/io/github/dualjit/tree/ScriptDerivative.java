package io.github.dualjit.tree;

import static io.github.dualjit.tree.Algebra.ONE;
import static io.github.dualjit.tree.Algebra.ZERO;
import static io.github.dualjit.tree.Algebra.is;
import static io.github.dualjit.tree.Place.NOWHERE;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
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
  /** A defined array, and the name of its tangent if it has one. */
  private record Array(Statement.NewArray start, @Nullable String tangent) {}

  /** A function of the arguments and of some of their tangents, with the results that vary. */
  private record Variant(String name, BitSet results) {}

  /** A function, what it can see, and its tangents for each set of arguments that vary. */
  private record Callee(
      Statement.Function function,
      Body home,
      Map<BitSet, Variant> variants,
      List<Statement> statements) {}

  private final String variable;
  private final FreshNames names = new FreshNames(List.of());
  private final Set<Statement.NewArray> varying;

  private ScriptDerivative(String variable, Set<Statement.NewArray> varying) {
    this.variable = variable;
    this.varying = varying;
  }

  public static List<Statement> of(Script script, String variable) {
    // A loop may read an array above the statement that makes it vary, so this runs until it rests.
    Set<Statement.NewArray> varying = Collections.newSetFromMap(new IdentityHashMap<>());
    Outline outline = new Outline(script.statements());
    while (true) {
      Interrupts.check();
      int known = varying.size();
      ScriptDerivative pass = new ScriptDerivative(variable, varying);
      pass.names.avoid(outline);
      List<Statement> statements = pass.new Body(null).differentiate(script.statements());
      if (varying.size() == known) {
        return statements;
      }
    }
  }

  private static Node entry(String array, Node... subscripts) {
    return Node.named(ScriptOps.ENTRY, array, NOWHERE, subscripts);
  }

  private static Statement define(Node target, Node value) {
    return new Statement.Define(NOWHERE, List.of(target), value);
  }

  /** The work on one body. */
  private final class Body extends Tangents {
    private final Map<String, Node> numbers = new HashMap<>();
    private final Map<String, Array> arrays = new HashMap<>();
    private final Map<String, Callee> functions = new HashMap<>();

    // In pieces, since a function's tangents are added after it when calls are found.
    private final List<List<Statement>> pieces = new ArrayList<>();
    private List<Statement> statements = new ArrayList<>();

    Body(@Nullable Body outer) {
      super(ScriptDerivative.this.variable);
      pieces.add(statements);
      if (outer != null) {
        numbers.putAll(outer.numbers);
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
        Node tangent = tangent(output.value());
        statements.add(new Statement.Output(NOWHERE, tangent));
        return;
      }
      if (statement instanceof Statement.For loop) {
        Body step = new Body(this);
        step.numbers.remove(loop.index());
        List<Statement> body = step.differentiate(loop.body());
        statements.add(new Statement.For(NOWHERE, loop.index(), loop.first(), loop.last(), body));
        return;
      }
      // A tangent goes first, while any name that the statement will hide still has its meaning.
      if (statement instanceof Statement.Define define) {
        addTangents(define);
      } else if (statement instanceof Statement.AddTo add) {
        Node tangent = tangent(add.value());
        Node target = tangentEntry(add.target(), !is(tangent, 0));
        if (target != null && !is(tangent, 0)) {
          statements.add(new Statement.AddTo(NOWHERE, target, tangent));
        }
      } else if (statement instanceof Statement.Declare input && input.name().equals(variable)) {
        numbers.put(variable, ONE);
      } else if (statement instanceof Statement.NewArray start) {
        String tangent = varying.contains(start) ? names.like("d_" + start.name()) : null;
        arrays.put(start.name(), new Array(start, tangent));
      }
      statements.add(statement);
      if (statement instanceof Statement.Function function) {
        Callee callee = new Callee(function, new Body(this), new HashMap<>(), new ArrayList<>());
        functions.put(function.name(), callee);
        statements = new ArrayList<>();
        pieces.addAll(List.of(callee.statements, statements));
      }
    }

    private Node tangent(Node value) {
      return tangents(List.of(value)).get(0);
    }

    private List<Node> tangents(List<Node> values) {
      List<Node> clear =
          Substitution.unshadow(
              values, name -> numbers.containsKey(name) || name.equals(variable), names);
      return Derivative.of(clear, this);
    }

    private void addTangents(Statement.Define define) {
      List<Node> targets = define.targets();
      Node value;
      BitSet varies = new BitSet();
      if (targets.size() == 1) {
        value = tangent(define.value());
        varies.set(0, !is(value, 0));
      } else {
        Node[] partials = tangents(List.of(define.value().operands())).toArray(new Node[0]);
        value = ofCall(define.value(), partials);
        varies = variant(define.value(), partials).results;
      }
      List<Node> tangents = new ArrayList<>();
      for (int i = 0; i < targets.size(); i++) {
        Node target = targets.get(i);
        Node tangent = target.arity() > 0 ? tangentEntry(target, varies.get(i)) : null;
        if (value.isConstant() && tangent != null) {
          statements.add(define(tangent, value));
        } else if (!value.isConstant() && tangent == null) {
          tangent = Node.input(names.like("d_" + target.name()));
        }
        if (target.arity() == 0) {
          numbers.remove(target.name());
          if (varies.get(i)) {
            numbers.put(target.name(), tangent == null ? value : tangent);
          }
        }
        if (tangent != null) {
          tangents.add(tangent);
        }
      }
      if (!value.isConstant()) {
        statements.add(new Statement.Define(NOWHERE, tangents, value));
      }
    }

    /** Null if the defined array has no tangent, in this pass. */
    private @Nullable Node tangentEntry(Node entry, boolean makesItVary) {
      Array array = Objects.requireNonNull(arrays.get(entry.name()));
      if (makesItVary) {
        varying.add(array.start);
      }
      return array.tangent == null ? null : entry(array.tangent, entry.operands());
    }

    @Override
    Node ofLeaf(Node leaf) {
      if (leaf.op().equals(ScriptOps.REFERENCE)) {
        return numbers.getOrDefault(leaf.name(), ZERO);
      }
      return leaf.isInput() || !arrays.containsKey(leaf.name())
          ? super.ofLeaf(leaf)
          : Objects.requireNonNullElse(tangentEntry(leaf, false), ZERO);
    }

    @Override
    Node ofCall(Node call, Node[] partials) {
      Variant variant = variant(call, partials);
      List<Node> arguments = new ArrayList<>(List.of(call.operands()));
      for (Node partial : partials) {
        if (!is(partial, 0)) {
          arguments.add(partial);
        }
      }
      return variant.results.isEmpty()
          ? ZERO
          : Node.named(ScriptOps.INVOKE, variant.name, NOWHERE, arguments.toArray(new Node[0]));
    }

    private Variant variant(Node call, Node[] partials) {
      BitSet varies = new BitSet();
      for (int i = 0; i < partials.length; i++) {
        varies.set(i, !is(partials[i], 0));
      }
      Callee callee = Objects.requireNonNull(functions.get(call.name()));
      Variant variant = callee.variants.get(varies);
      if (variant == null) {
        variant = new Body(callee.home).specialise(callee, varies);
        callee.variants.put(varies, variant);
      }
      return variant;
    }

    private Variant specialise(Callee callee, BitSet varies) {
      Statement.Function function = callee.function;
      List<String> parameters = new ArrayList<>(function.parameters());
      for (int i = 0; i < function.parameters().size(); i++) {
        String name = parameters.get(i);
        numbers.remove(name);
        if (varies.get(i)) {
          parameters.add(names.like("d_" + name));
          numbers.put(name, Node.input(parameters.get(parameters.size() - 1)));
        }
      }
      List<Statement> body = differentiate(function.body());
      BitSet results = new BitSet();
      int result = 0;
      for (Statement statement : body) {
        if (statement instanceof Statement.Output output) {
          results.set(result++, !is(output.value(), 0));
        }
      }
      if (results.isEmpty()) {
        return new Variant("", results);
      }
      String name = names.like("d_" + function.name());
      callee.statements.add(new Statement.Function(NOWHERE, name, parameters, body));
      return new Variant(name, results);
    }

    /** A function that runs the fold and its tangent as recurrences. */
    @Override
    Node ofFold(Node range, Node partial, Set<String> indices) {
      Node first = range.operand(0);
      Node last = range.operand(1);
      String running = names.like(range.op().name() + "_" + range.name());
      String tangent = names.like("d_" + running);
      Node done = Algebra.tidy(Ops.SUBTRACT, Node.input(range.name()), first);
      Node next = Algebra.plus(done, ONE);
      Op op = range.op().equals(ScriptOps.PROD) ? Ops.MULTIPLY : ScriptOps.combiner(range.op());
      Node[] operands = {entry(running, done), range.operand(2)};
      Node slope = Derivative.ofCall(op, operands, new Node[] {entry(tangent, done), partial});
      List<Statement> step =
          List.of(
              define(entry(tangent, next), slope),
              define(entry(running, next), Node.call(op, operands)));
      Node terms = Algebra.plus(Algebra.tidy(Ops.SUBTRACT, last, first), ONE);
      List<Statement> body =
          List.of(
              define(entry(running, ZERO), Node.constant(ScriptOps.empty(range.op()))),
              define(entry(tangent, ZERO), ZERO),
              new Statement.For(NOWHERE, range.name(), first, last, step),
              new Statement.Output(
                  NOWHERE, entry(tangent, Algebra.exact(Ops.named("max"), terms, ZERO))));
      return FreeIndices.call(names.like("d_" + range.op().name()), indices, body, statements);
    }
  }
}
