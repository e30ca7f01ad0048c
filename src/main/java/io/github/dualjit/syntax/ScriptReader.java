package io.github.dualjit.syntax;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.syntax.Block.Callee;
import io.github.dualjit.tree.Inputs;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.ScriptParts;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a text that has a declaration, a loop, a function or a root. */
final class ScriptReader {
  private final SourceText source;
  private final ModelSource given;
  private final boolean declaresInputs;
  private final boolean hasOnlyRoots;
  private final Lexer lexer;
  private final ScriptScope scope;
  private final ExpressionParser expressions;
  private final Usage ofDimensions = new Usage();
  private boolean hasOutput;
  private int lastStart;

  ScriptReader(SourceText source, ModelSource given, Set<String> names, Opening structure) {
    this.source = source;
    this.given = given;
    declaresInputs = structure == Opening.DECLARATION;
    hasOnlyRoots = structure == Opening.ROOT;
    lexer = new Lexer(source);
    scope = new ScriptScope(source, declaresInputs, names, given.isClosed());
    expressions = new ExpressionParser(lexer, scope, new Tally(source, given.caps()), given);
  }

  Binding read(@Nullable Consumer<String> warnings) {
    lexer.next();
    List<Statement> statements = readBody(null);
    Usage outputs = scope.block.results;
    Statement last = statements.get(statements.size() - 1);
    if (!hasOutput
        && hasOnlyRoots
        && last instanceof Statement.Define define
        && !define.value().isCondition()) {
      // As in plain text.
      statements.add(new Statement.Output(last.place(), define.targets().get(0)));
      scope.note(statements.get(statements.size() - 1), scope.usage);
      outputs.needs(scope.usage);
    } else if (!hasOutput) {
      throw noOutput(last);
    }
    ModelSource origin = given.calling(expressions.called());
    Binding model;
    if (declaresInputs) {
      List<Statement> prelude = select(statements, ofDimensions.reached());
      model = Binding.ofDeclared(new Script(statements, false), prelude, origin);
    } else {
      // What no output uses must not bring in variables.
      List<Statement> live = select(statements, outputs.reached());
      if (new ScriptParts(live).statements().size()
          < new ScriptParts(statements).statements().size()) {
        Binding.requireSound(new Script(statements, false), given.caps());
      }
      Set<String> inputs = new HashSet<>();
      for (Node input : Inputs.of(new ScriptParts(live).trees())) {
        inputs.add(input.name());
      }
      model = Binding.ofFree(new Script(live, false), inputs, origin);
    }
    if (warnings != null) {
      outputs.warnOfUnused(scope.definitions, source, warnings);
    }
    return model;
  }

  private SyntaxError noOutput(Statement last) {
    String mend = "";
    if (last instanceof Statement.Function function) {
      String name = Names.shorten(function.name());
      mend = "; call the function, as in " + name + "(x), or define a number: " + name + " = ...";
    } else if (last instanceof Statement.Define define) {
      mend = "; end with a line such as " + Names.shorten(define.targets().get(0).name());
      mend += define.targets().get(0).arity() > 0 ? "[...]" : "";
    }
    return source.error(
        lastStart,
        "text with a declaration, a loop or a function needs a bare expression for its output"
            + mend);
  }

  private List<Statement> select(List<Statement> body, Set<Usage> wanted) {
    List<Statement> kept = new ArrayList<>();
    for (Statement statement : body) {
      if (!(statement instanceof Statement.Declare)
          && !wanted.contains(scope.usages.get(statement))) {
        continue;
      }
      Place place = statement.place();
      if (statement instanceof Statement.For loop) {
        List<Statement> inner = select(loop.body(), wanted);
        kept.add(new Statement.For(place, loop.index(), loop.first(), loop.last(), inner));
      } else if (statement instanceof Statement.Function f) {
        kept.add(new Statement.Function(place, f.name(), f.parameters(), select(f.body(), wanted)));
      } else {
        kept.add(statement);
      }
    }
    return kept;
  }

  /** Reads through the {@code end} of the block that starts at the header, or the whole text. */
  private List<Statement> readBody(@Nullable Place header) {
    List<Statement> body = new ArrayList<>();
    while (lexer.token != Token.END) {
      if (lexer.accept(Token.SEMICOLON)) {
        continue;
      }
      Opening opening = Opening.at(lexer);
      if (opening == Opening.END && header != null) {
        lexer.next();
        return body;
      }
      int start = lexer.start;
      if (opening == Opening.DECLARATION) {
        readDeclarations(body);
      } else {
        readStatement(opening, body);
      }
      lastStart = start;
    }
    if (header != null) {
      throw lexer.expected("'end' for the block that starts on line " + header.line());
    }
    return body;
  }

  private void readStatement(Opening opening, List<Statement> body) {
    Block block = scope.block;
    Usage usage = new Usage();
    usage.needs(block.header);
    scope.usage = usage;
    Place place = source.place(lexer.start);
    Statement statement =
        switch (opening) {
          case LOOP -> readLoop(place);
          case FUNCTION, SHORT_FUNCTION -> readFunction(place, opening == Opening.FUNCTION);
          case DEFINITION -> readDefinition(place);
          case ADDITION -> readAddition(place);
          default -> readOutput(place);
        };
    scope.note(statement, usage);
    if (block.kind != Block.Kind.LOOP) {
      body.addAll(block.arrays.endStatement());
    }
    body.add(statement);
  }

  private void readDeclarations(List<Statement> body) {
    if (scope.block.outer != null) {
      throw lexer.error("a declaration cannot stand in a loop or a function; move it above");
    }
    Role role = Role.valueOf(lexer.name.toUpperCase(Locale.ROOT));
    scope.usage = ofDimensions;
    lexer.next();
    do {
      int start = lexer.start;
      String name = readName("a name to declare");
      List<Node> dimensions = List.of();
      if (!lexer.startsLine && lexer.accept(Token.OPEN_SUBSCRIPT)) {
        scope.newSizes = body;
        dimensions = List.of(Operands.nodes(expressions.parseSubscripts()));
        scope.newSizes = null;
        scope.requireSingleResults();
        scope.block.arrays.endStatement();
      }
      Statement.Declare size = scope.declarationOf(name);
      if (size != null && size.role() == Role.SIZE && role == Role.INDEX && dimensions.isEmpty()) {
        body.set(body.lastIndexOf(size), scope.redeclare(size));
      } else {
        body.add(scope.declare(role, name, dimensions, start));
      }
    } while (lexer.accept(Token.COMMA));
    if (!lexer.atStatementEnd()) {
      String mend = lexer.token == Token.DEFINE ? "; an input gets its value from withData" : "";
      throw lexer.error(
          "expected ',' or the end of the line, but found " + lexer.describe() + mend);
    }
  }

  private String readName(String description) {
    String name = lexer.name;
    lexer.expect(Token.NAME, description);
    return name;
  }

  private Statement readLoop(Place place) {
    lexer.next();
    String index = readName("an index");
    lexer.expect(Token.DEFINE, "'=', as in for i = 0..9");
    Node first = expressions.parseBound().node();
    lexer.expect(Token.DOTS, "'..', as in for i = 0..9");
    Node last = expressions.parseBound().node();
    scope.requireSingleResults();
    if (!lexer.atStatementEnd()) {
      throw lexer.error("a loop counts up by one; for another step, define j = 2*i inside it");
    }
    Block outer = scope.block;
    scope.open(
        new Block(Block.Kind.LOOP, outer, outer.arrays, scope.usage, outer.results),
        place.offset());
    scope.bind(index, place.offset());
    List<Statement> body = readBody(place);
    scope.close();
    return new Statement.For(place, index, first, last, body);
  }

  private Statement readFunction(Place place, boolean isBlock) {
    if (isBlock) {
      lexer.next();
    }
    Block outer = scope.block;
    Usage usage = scope.usage;
    usage.offset = lexer.start;
    usage.name = readName("a name");
    Callee earlier = outer.function(usage.name, true);
    if (earlier != null) {
      throw Mends.definedTwice(source, usage.name, usage.offset, earlier.usage.offset);
    }
    scope.definitions.add(usage);
    ArrayRules arrays = new ArrayRules(scope, outer.arrays);
    scope.open(new Block(Block.Kind.FUNCTION, outer, arrays, new Usage(), usage), place.offset());
    List<String> parameters = readParameters();
    Callee function = new Callee(usage, parameters.size(), arrays);
    outer.functions.put(usage.name, function);
    List<Statement> body = new ArrayList<>();
    if (!isBlock) {
      lexer.expect(Token.DEFINE, "'='");
      readStatement(Opening.EXPRESSION, body);
    } else if (lexer.atStatementEnd()) {
      body = readBody(place);
    } else {
      throw lexer.error("expected the end of the line; a function of one line is f(a) = ...");
    }
    scope.close();
    for (Statement statement : body) {
      function.results += statement instanceof Statement.Output ? 1 : 0;
    }
    if (function.results == 0) {
      throw source.error(
          usage.offset, Names.quote(usage.name) + " has no result; end it with a bare expression");
    }
    return new Statement.Function(place, usage.name, parameters, body);
  }

  private List<String> readParameters() {
    List<String> parameters = new ArrayList<>();
    lexer.expect(Token.OPEN, "'(' and the parameters, as in function f(a, b)");
    while (!lexer.accept(Token.CLOSE)) {
      if (!parameters.isEmpty()) {
        lexer.expect(Token.COMMA, "',' or ')'");
      }
      int start = lexer.start;
      parameters.add(readName("a parameter's name"));
      scope.bind(parameters.get(parameters.size() - 1), start);
    }
    return parameters;
  }

  private Node readTarget() {
    int start = lexer.start;
    String name = readName("a name");
    if (!lexer.accept(Token.OPEN_SUBSCRIPT)) {
      return scope.reference(name, start);
    }
    Node[] subscripts = Operands.nodes(expressions.parseSubscripts());
    scope.requireSingleResults();
    return Node.named(ScriptOps.ENTRY, name, source.place(start), subscripts);
  }

  private Statement readDefinition(Place place) {
    List<Node> targets = new ArrayList<>();
    do {
      targets.add(readTarget());
    } while (lexer.accept(Token.COMMA));
    lexer.expect(Token.DEFINE, "'='");
    Operand value = expressions.parse();
    if (targets.size() > 1) {
      scope.requireResults(value, targets.size());
    }
    scope.requireSingleResults();
    Usage usage = scope.usage;
    for (Node target : targets) {
      if (target.arity() > 0) {
        requireNumber(value);
        scope.block.arrays.define(target, usage);
      } else {
        scope.define(target.name(), target.place().offset(), value.isCondition());
      }
    }
    if (targets.get(0).arity() == 0) {
      usage.name = targets.get(0).name();
      usage.offset = place.offset();
      scope.definitions.add(usage);
    }
    return new Statement.Define(place, targets, value.node());
  }

  private Statement readAddition(Place place) {
    Node target = readTarget();
    if (target.arity() == 0 || lexer.token == Token.COMMA) {
      throw source.error(
          place.offset(),
          "+= adds into one entry, as in total[0] += x; for a sum write sum(i = 0..9, x[i])");
    }
    lexer.next();
    lexer.next();
    Node value = readNumber();
    scope.block.arrays.addInto(target, scope.usage);
    return new Statement.AddTo(place, target, value);
  }

  private Statement readOutput(Place place) {
    Block block = scope.block;
    if (lexer.token == Token.NUMBER && lexer.fork().next() == Token.DEFINE) {
      throw Mends.definedNumber(lexer);
    }
    Node value = readNumber();
    if (block.isInFunction && block.kind == Block.Kind.LOOP) {
      throw source.error(
          place.offset(),
          "a function's result cannot stand in a loop; define entries, and give each below it");
    }
    block.results.needs(scope.usage);
    hasOutput |= !block.isInFunction;
    return new Statement.Output(place, value);
  }

  private Node readNumber() {
    Operand value = expressions.parse();
    scope.requireSingleResults();
    requireNumber(value);
    return value.node();
  }

  private void requireNumber(Operand value) {
    if (value.isCondition()) {
      throw Mends.conditionAsNumber(source, value.start(), value.end());
    }
  }
}
