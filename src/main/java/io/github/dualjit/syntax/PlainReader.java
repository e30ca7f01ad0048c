package io.github.dualjit.syntax;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.tree.Inputs;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.ScriptFault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a text without declarations, loops or functions: its definitions and its outputs. */
final class PlainReader {
  private final SourceText source;
  private final ModelSource given;
  private final Set<String> declared;
  private final Lexer lexer;
  private final Tally tally;
  private final PlainScope scope;
  private final ExpressionParser expressions;
  private final List<Usage> definitions = new ArrayList<>();
  private final List<Node> outputs = new ArrayList<>();
  private final Usage ofOutputs = new Usage();

  PlainReader(SourceText source, ModelSource given, Set<String> declared, boolean keepsRanges) {
    this.source = source;
    this.given = given;
    this.declared = declared;
    lexer = new Lexer(source);
    tally = new Tally(source, given.caps());
    scope = new PlainScope(source, declared, given.isClosed(), tally, keepsRanges);
    expressions = new ExpressionParser(lexer, scope, tally, given);
  }

  /** Returns null if it was to keep ranges, and the text must be read again without. */
  @Nullable Binding read(@Nullable Consumer<String> warnings) {
    Binding model;
    tally.surveyWith(this);
    try {
      readStatements();
      KeptRanges kept = scope.kept();
      model = kept == null ? writtenOut() : withLoops(kept);
    } catch (KeptRanges.Irregular e) {
      return null;
    }
    if (warnings != null) {
      ofOutputs.warnOfUnused(definitions, source, warnings);
    }
    return model;
  }

  /** Counts the whole text without writing its ranges out, and refuses it if it passes a limit. */
  void survey() {
    PlainReader ahead = new PlainReader(source, given, declared, true);
    ahead.tally.isSurvey = true;
    try {
      ahead.readStatements();
    } catch (SyntaxError | ScriptFault | KeptRanges.Irregular e) {
      // Any other fault may come from keeping a range, and if not it will be met again.
      if (ahead.tally.isPastLimit()) {
        throw e;
      }
    }
  }

  private Binding writtenOut() {
    return given.isClosed()
        ? Binding.of(outputs, given.variables(), given.parameters())
        : given.reorder(Binding.of(outputs, Inputs.sortedNames(outputs), List.of()));
  }

  private Binding withLoops(KeptRanges kept) {
    Set<String> inputs = new HashSet<>();
    Script script = kept.script(outputs, definitions, tally.nodes(), inputs);
    try {
      return Binding.ofFree(script, inputs, given.calling(expressions.called()));
    } catch (ScriptFault fault) {
      throw new KeptRanges.Irregular();
    }
  }

  private void readStatements() {
    Operand last = null;
    lexer.next();
    while (lexer.token != Token.END) {
      if (!lexer.accept(Token.SEMICOLON)) {
        last = readStatement();
      }
    }
    if (last == null) {
      throw lexer.expected("a formula");
    }
    if (outputs.isEmpty()) {
      output(last);
    }
  }

  private Operand readStatement() {
    int start = lexer.start;
    String name = readDefinedName();
    scope.usage = name == null ? ofOutputs : new Usage();
    Operand value = expressions.parse();
    if (name == null) {
      output(value);
      return value;
    }
    definitions.add(scope.usage);
    return scope.define(name, start, value);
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
      name = Names.entry(name, (int) ahead.number);
      if (ahead.next() != Token.CLOSE_SUBSCRIPT) {
        return null;
      }
      ahead.next();
    }
    if (ahead.token != Token.DEFINE) {
      return null;
    }
    if (lexer.token == Token.NUMBER) {
      throw Mends.definedNumber(lexer);
    }
    while (!lexer.accept(Token.DEFINE)) {
      lexer.next();
    }
    return name;
  }

  private void output(Operand value) {
    if (value.isCondition()) {
      throw Mends.conditionAsNumber(source, value.start(), value.end());
    }
    outputs.add(value.node());
    ofOutputs.needs(scope.usage);
  }
}
