package io.github.dualjit.syntax;

import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.syntax.Frame.Kind;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Precedence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Parses one expression by operator precedence, with a stack of frames in place of recursion. */
final class ExpressionParser {
  private final Lexer lexer;
  private final Scope scope;
  private final int mostNesting;
  private final Operands operands;
  private final Callables callables;
  private final ArrayDeque<Frame> frames = new ArrayDeque<>();
  private int brackets;
  private int nesting;

  /** Whether the statement has a bracket open around the expression. */
  private boolean isEnclosed;

  ExpressionParser(Lexer lexer, Scope scope, Tally tally, ModelSource given) {
    this.lexer = lexer;
    this.scope = scope;
    mostNesting = given.caps().nesting();
    operands = new Operands(scope, tally);
    callables = new Callables(scope, operands, given.functions());
  }

  /** The user's functions that have been called. */
  Map<String, Op> called() {
    return callables.called;
  }

  /** Reads up to the end of a statement, which the next line must not seem to continue. */
  Operand parse() {
    parseUpTo(Token.END);
    if (lexer.token.isInfix() || lexer.token == Token.QUESTION) {
      throw Mends.leadingOperator(lexer);
    }
    return operands.pop();
  }

  /** Reads a loop's bound, up to the dots or the end of the statement. */
  Operand parseBound() {
    return parseWhole(Token.DOTS);
  }

  /** Reads the subscripts of a target or the dimensions of an array, after the opening bracket. */
  List<Operand> parseSubscripts() {
    List<Operand> subscripts = new ArrayList<>();
    isEnclosed = true;
    do {
      subscripts.add(parseWhole(Token.COMMA));
    } while (lexer.accept(Token.COMMA));
    isEnclosed = false;
    lexer.expect(Token.CLOSE_SUBSCRIPT, "',' or ']'");
    return subscripts;
  }

  private Operand parseWhole(Token stop) {
    scope.beginWhole(lexer.start);
    parseUpTo(stop);
    operands.endWhole();
    return operands.pop();
  }

  private void parseUpTo(Token stop) {
    boolean complete = false;
    while (!complete || !(atEnd() || (brackets == 0 && lexer.token == stop))) {
      complete = complete ? afterOperand() : operand();
    }
    reduce(Precedence.CHOICE);
  }

  private boolean atEnd() {
    if (brackets > 0 || !isEnclosed) {
      return brackets == 0 && lexer.atStatementEnd();
    }
    return switch (lexer.token) {
      case CLOSE_SUBSCRIPT, CLOSE, SEMICOLON, END -> true;
      default -> false;
    };
  }

  /**
   * Reads an operand, or what opens one. Like the methods below, returns whether it is complete.
   */
  private boolean operand() {
    int start = lexer.start;
    switch (lexer.token) {
      case NAME, LIBRARY_NAME -> {
        return name();
      }
      case NUMBER -> {
        operands.literal(lexer.number, start, lexer.end);
        lexer.next();
        return true;
      }
      case OPEN -> open(new Frame(Kind.GROUP, start, "", null));
      case MINUS -> operator(Ops.NEGATE, Precedence.PREFIX);
      case PLUS -> operator(Ops.ADD, Precedence.PREFIX);
      case NOT -> operator(Ops.NOT, Precedence.PREFIX);
      default -> throw Mends.missingOperand(lexer);
    }
    lexer.next();
    return false;
  }

  private boolean name() {
    String name = lexer.name;
    int start = lexer.start;
    boolean library = lexer.token == Token.LIBRARY_NAME;
    lexer.next();
    if (!atEnd() && lexer.accept(Token.OPEN)) {
      return (!library && scope.hasFunction(name))
          ? openInvocation(name, start)
          : openCall(name, start);
    }
    if (library) {
      operands.node(libraryConstant(name, start), start, lexer.previousEnd);
    } else if (!atEnd() && lexer.accept(Token.OPEN_SUBSCRIPT)) {
      scope.beginWhole(start);
      open(new Frame(Kind.SUBSCRIPT, start, name, null));
      return false;
    } else if (lexer.token == Token.SUPERSCRIPT
        && lexer.fork().next() == Token.OPEN
        && Ops.findFunction(name) != null) {
      throw lexer.error("put the power after the call, as in " + name + "(x)^2");
    } else {
      operands.name(name, start, lexer.previousEnd);
    }
    return true;
  }

  private Node libraryConstant(String name, int start) {
    Node constant =
        name.equals("nan")
            ? Node.constant(Double.NaN)
            : Scope.constant(name.equals("E") ? "e" : name);
    if (constant == null) {
      throw lexer.source.error(
          start, "expected a call, pi or e after the prefix, but found " + Names.quote(name));
    }
    return constant;
  }

  private boolean openInvocation(String name, int start) {
    if (lexer.accept(Token.CLOSE)) {
      operands.invoke(name, 0, start, lexer.previousEnd);
      return true;
    }
    open(new Frame(Kind.INVOCATION, start, name, null));
    return false;
  }

  private boolean openCall(String name, int start) {
    if (name.equalsIgnoreCase("pi") && lexer.accept(Token.CLOSE)) {
      operands.node(Node.constant(Math.PI), start, lexer.previousEnd);
      return true;
    }
    if (name.equalsIgnoreCase("quantize")) {
      open(new Frame(Kind.QUANTIZED, start, name, null));
      return false;
    }
    boolean bindsName = lexer.token == Token.NAME && lexer.fork().next() == Token.DEFINE;
    if (bindsName && name.equalsIgnoreCase("root")) {
      if (scope.wholes > 0) {
        throw scope.notWhole(start, "it cannot hold a root");
      }
      return openBinding(Kind.GUESS, start, ScriptOps.ROOT);
    }
    Op op = callables.find(name, start);
    if (bindsName && Callables.hasRange(op)) {
      scope.beginWhole(start);
      return openBinding(Kind.LOWER_BOUND, start, ScriptOps.rangeOf(op));
    }
    Frame call = new Frame(Kind.CALL, start, name, op);
    if (lexer.accept(Token.CLOSE)) {
      callables.apply(call, lexer.previousEnd);
      return true;
    }
    open(call);
    return false;
  }

  /** Reads the name and the equals sign of a range or a root. */
  private boolean openBinding(Kind kind, int start, Op op) {
    open(new Frame(kind, start, lexer.name, op));
    lexer.next();
    lexer.next();
    return false;
  }

  private boolean afterOperand() {
    Token token = lexer.token;
    if (token.isInfix()) {
      infix(token.infix());
    } else if (token == Token.SUPERSCRIPT) {
      operands.literal(lexer.number, lexer.start, lexer.end);
      operands.call(Ops.POW, 2, lexer.start, lexer.end);
    } else if (token == Token.QUESTION) {
      reduce(Precedence.OR);
      open(new Frame(Kind.QUESTION, lexer.start, "", null));
    } else {
      return switch (token) {
        case CLOSE, CLOSE_SUBSCRIPT, COMMA, DOTS, COLON, SEMICOLON, END -> separator(token);
        default -> throw Mends.missingOperator(lexer);
      };
    }
    lexer.next();
    return token == Token.SUPERSCRIPT;
  }

  private void infix(Op op) {
    int precedence = Precedence.of(op);
    reduce(precedence + 1);
    if (precedence == Precedence.COMPARISON && topPrecedence() == precedence) {
      throw lexer.error("comparisons do not chain; for a < b < c write a < b && b < c");
    }
    if (precedence != Precedence.POWER) {
      reduce(precedence);
    }
    operator(op, precedence);
  }

  private boolean separator(Token token) {
    reduce(Precedence.CHOICE);
    Frame frame = frames.peek();
    if (frame == null) {
      throw Mends.missingOperator(lexer);
    }
    Token awaited =
        switch (frame.kind) {
          case CALL, INVOCATION -> token == Token.COMMA ? Token.COMMA : Token.CLOSE;
          case SUBSCRIPT ->
              token == Token.COMMA && scope.takesSeveralSubscripts(frame.name)
                  ? Token.COMMA
                  : Token.CLOSE_SUBSCRIPT;
          case QUESTION -> Token.COLON;
          case LOWER_BOUND -> Token.DOTS;
          case GUESS -> token == Token.DOTS ? Token.DOTS : Token.COMMA;
          case UPPER_BOUND, BRACKET_END, QUANTIZED, RANDOM_BITS -> Token.COMMA;
          default -> Token.CLOSE;
        };
    if (token != awaited) {
      throw Mends.unclosed(lexer, frame);
    }
    if (token == Token.COMMA && Mends.isDecimalComma(lexer.source.text, lexer.start)) {
      frame.decimalComma = lexer.start;
    }
    lexer.next();
    boolean complete = advance(frame, token, lexer.previousEnd);
    if (complete) {
      frames.pop();
      brackets--;
      nesting--;
    }
    return complete;
  }

  /** Takes a bracket past one of its separators. */
  private boolean advance(Frame frame, Token separator, int end) {
    switch (frame.kind) {
      case CALL -> {
        callables.endArgument(frame, end);
        if (separator == Token.CLOSE) {
          callables.apply(frame, end);
        }
      }
      case INVOCATION -> {
        frame.arguments++;
        if (separator == Token.CLOSE) {
          operands.invoke(frame.name, frame.arguments, frame.start, end);
        }
      }
      case SUBSCRIPT -> {
        operands.endWhole();
        frame.arguments++;
        if (separator == Token.COMMA) {
          scope.beginWhole(end);
        } else {
          operands.entry(frame.name, frame.arguments, frame.start, end);
        }
      }
      case QUESTION -> {
        frame.kind = Kind.OPERATOR;
        frame.precedence = Precedence.CHOICE;
        brackets--;
      }
      case LOWER_BOUND -> {
        operands.endWhole();
        scope.beginWhole(end);
        frame.kind = Kind.UPPER_BOUND;
      }
      case UPPER_BOUND -> {
        operands.endWhole();
        scope.beginRange(frame.name, frame.start);
        frame.kind = Kind.RANGE_TERM;
      }
      case RANGE_TERM -> operands.endRange(frame.op(), frame.name, 3, frame.start, end);
      case GUESS, BRACKET_END -> {
        frame.arguments++;
        frame.kind = separator == Token.DOTS ? Kind.BRACKET_END : Kind.EQUATION;
        if (separator == Token.COMMA) {
          scope.beginRoot(frame.name, frame.start);
        }
      }
      case EQUATION ->
          operands.endRange(frame.op(), frame.name, frame.arguments + 1, frame.start, end);
      case QUANTIZED, RANDOM_BITS -> {
        return quantize(frame);
      }
      default -> operands.widen(frame.start, end);
    }
    return separator == Token.CLOSE || separator == Token.CLOSE_SUBSCRIPT;
  }

  private boolean quantize(Frame frame) {
    if (frame.rounding == null) {
      frame.rounding = new RoundingClause(lexer);
    }
    Op op = frame.rounding.read();
    if (op == null) {
      frame.kind = Kind.RANDOM_BITS;
      return false;
    }
    operands.call(op, op.arity(), frame.start, lexer.previousEnd);
    return true;
  }

  private void open(Frame bracket) {
    brackets++;
    push(bracket);
  }

  private void operator(Op op, int precedence) {
    Frame frame = new Frame(Kind.OPERATOR, lexer.start, "", op);
    frame.precedence = precedence;
    push(frame);
  }

  private void push(Frame frame) {
    frames.push(frame);
    if (nests(frame) && ++nesting > mostNesting) {
      throw lexer.source.pastLimit(
          frame.start, "the formula is nested too deeply", "nesting", mostNesting);
    }
  }

  // Operators that group to the left cannot pile up.
  private static boolean nests(Frame frame) {
    return frame.precedence <= Precedence.CHOICE || frame.precedence >= Precedence.PREFIX;
  }

  private int topPrecedence() {
    return frames.isEmpty() ? 0 : frames.getFirst().precedence;
  }

  /** Applies the waiting operators that bind at least this tightly. */
  private void reduce(int loosest) {
    while (topPrecedence() >= loosest) {
      Frame frame = frames.pop();
      if (nests(frame)) {
        nesting--;
      }
      Op op = frame.precedence == Precedence.CHOICE ? Ops.WHERE : frame.op();
      if (frame.precedence == Precedence.PREFIX && op.equals(Ops.ADD)) {
        operands.requireNumber();
        operands.widen(frame.start, lexer.previousEnd);
      } else if (!op.equals(Ops.NEGATE) || !operands.negateLiteral(frame.start)) {
        operands.call(op, op.arity(), frame.start, lexer.previousEnd);
      }
    }
  }
}
