package io.github.dualjit.text;

import io.github.dualjit.expr.Limits;
import io.github.dualjit.op.Op;
import io.github.dualjit.text.Scope.Binding;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a whole text: its definitions and its outputs. */
final class Statements {
  private final Source source;
  private final Lexer lexer;
  private final Scope scope;
  private final ExpressionParser expressions;
  private final List<Binding> definitions = new ArrayList<>();
  private final List<Node> outputs = new ArrayList<>();
  private int lastStart;
  private int lastEnd;

  Statements(
      String text, Set<String> declared, boolean closed, Limits limits, Map<String, Op> functions) {
    source = new Source(text);
    if (source.text.length() > limits.textLength()) {
      throw source.pastLimit(
          limits.textLength(),
          "the text has a length of " + source.text.length() + " characters",
          "textLength",
          limits.textLength());
    }
    lexer = new Lexer(source);
    scope = new Scope(source, declared, closed);
    expressions = new ExpressionParser(lexer, scope, limits, functions);
  }

  List<Node> readOutputs() {
    lexer.next();
    while (lexer.token != Token.END) {
      if (!lexer.accept(Token.SEMICOLON)) {
        readStatement();
      }
    }
    if (outputs.isEmpty()) {
      if (definitions.isEmpty()) {
        throw lexer.expected("a formula");
      }
      Binding last = definitions.get(definitions.size() - 1);
      output(last.node, List.of(last));
    }
    return outputs;
  }

  private void readStatement() {
    int start = lexer.start;
    String name = readDefinedName();
    lastStart = lexer.start;
    Node node = expressions.parse();
    lastEnd = lexer.previousEnd;
    if (lexer.token.isInfix() || lexer.token == Token.QUESTION) {
      throw Mends.leadingOperator(lexer);
    }
    if (name == null) {
      output(node, scope.endStatement());
    } else {
      definitions.add(scope.define(name, start, node));
    }
  }

  /** Reads {@code r =} or {@code r[2] =}, if the statement starts so. */
  private @Nullable String readDefinedName() {
    if (lexer.token != Token.NAME && lexer.token != Token.NUMBER) {
      return null;
    }
    Lexer ahead = lexer.fork();
    String name = lexer.spelling();
    if (ahead.next() == Token.OPEN_SUBSCRIPT) {
      if (ahead.next() != Token.NUMBER || ahead.number != (int) ahead.number) {
        return null;
      }
      name = Scope.subscripted(name, (int) ahead.number);
      if (ahead.next() != Token.CLOSE_SUBSCRIPT) {
        return null;
      }
      ahead.next();
    }
    if (ahead.token != Token.DEFINE) {
      return null;
    }
    if (lexer.token == Token.NUMBER) {
      throw lexer.error(lexer.describe() + " is a number, so it cannot be defined");
    }
    while (!lexer.accept(Token.DEFINE)) {
      lexer.next();
    }
    return name;
  }

  private void output(Node node, List<Binding> used) {
    if (node.isCondition()) {
      throw Mends.conditionAsNumber(source, lastStart, lastEnd);
    }
    outputs.add(node);
    markReached(used);
  }

  private static void markReached(List<Binding> used) {
    for (Binding binding : used) {
      binding.reachesOutput = true;
    }
  }

  void warnOfUnusedDefinitions(Consumer<String> listener) {
    for (int i = definitions.size() - 1; i >= 0; i--) {
      if (definitions.get(i).reachesOutput) {
        markReached(definitions.get(i).uses);
      }
    }
    int line = 1;
    int counted = 0;
    for (Binding definition : definitions) {
      if (!definition.reachesOutput) {
        line += source.lineEnds(counted, definition.offset);
        counted = definition.offset;
        listener.accept(
            "line "
                + line
                + ": "
                + Names.quote(definition.name)
                + " is defined, but no output uses it");
      }
    }
  }
}
