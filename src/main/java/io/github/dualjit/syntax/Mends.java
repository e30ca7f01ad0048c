package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Names;
import java.util.Locale;

/** Messages for text that does not parse, each with a guess at what its author meant. */
final class Mends {
  private Mends() {}

  static SyntaxError strayCharacter(SourceText source, int offset) {
    int codePoint = source.text.codePointAt(offset);
    String mend =
        switch (codePoint) {
          case '%' -> "; for a remainder write mod(a, b), and for a comment #";
          case '&' -> "; for 'and' write &&";
          case '|' -> "; for 'or' write ||, and for an absolute value abs(x)";
          case '~' -> "; for 'not' write !, and for 'not equal' !=";
          case '{', '}' -> "; group with ( and )";
          case '√' -> "; write sqrt(x)";
          case '∞' -> "; write inf";
          case '$' -> "; leave it out of the name";
          case '\\' -> "; a line goes on if it ends in an operator or inside brackets";
          case '.' -> "; the only prefixes are Math., math., np. and numpy.";
          case '₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉' ->
              "; write a name such as x1 or x[1]";
          default -> Character.isDigit(codePoint) ? "; write numbers with the digits 0 to 9" : "";
        };
    String shown =
        SourceText.isInvisible(codePoint) ? "" : "'" + Character.toString(codePoint) + "' ";
    String code = String.format(Locale.ROOT, "(U+%04X)", codePoint);
    return source.error(offset, "unexpected character " + shown + code + mend);
  }

  static SyntaxError missingOperand(Lexer lexer) {
    String previous = previous(lexer);
    String mend =
        switch (lexer.token) {
          case DEFINE ->
              switch (previous) {
                case "" -> "; leave out a spreadsheet's leading =";
                case "+" -> "; += adds into an entry, in text with a declaration or a loop";
                case "/" -> "; for 'not equal' write !=";
                default -> "";
              };
          case GREATER -> previous.equals("<") ? "; for 'not equal' write !=" : "";
          case DIVIDE -> previous.equals("/") ? "; write floor(a/b), or # for a comment" : "";
          case OPEN_SUBSCRIPT -> "; group with ( and )";
          default -> "";
        };
    return lexer.error("expected a number, a name or '(', but found " + lexer.describe() + mend);
  }

  /** For a token that cannot follow a complete operand. */
  static SyntaxError missingOperator(Lexer lexer) {
    String found = lexer.describe();
    return lexer.error(
        switch (lexer.token) {
          case NUMBER, NAME, LIBRARY_NAME, OPEN ->
              "expected an operator before " + found + sideBySide(lexer);
          case COMMA -> "unexpected ','" + comma(lexer);
          case DEFINE ->
              "unexpected '='; to compare write ==, and to define put one name before it at the"
                  + " start of a statement";
          case NOT -> "unexpected '!'; for a factorial write gamma(n + 1)";
          case CLOSE, CLOSE_SUBSCRIPT -> found + " closes nothing; remove it or add its partner";
          case OPEN_SUBSCRIPT ->
              "unexpected '['; only a name takes a subscript, and only one, as in a[3*i + j]; a"
                  + " declared matrix is read as a[i, j]";
          case COLON -> "found ':' without a '?'; a choice is c ? a : b, and a range is 0..9";
          default -> "unexpected " + found + "; a range is written sum(i = 0..9, x[i])";
        });
  }

  private static String sideBySide(Lexer lexer) {
    String left = Names.shorten(previous(lexer));
    String right = Names.shorten(lexer.spelling());
    if (right.equals("and") || right.equals("or") || left.equals("not")) {
      return "; write && for 'and', || for 'or' and !(...) for 'not'";
    }
    if (right.equals("if")) {
      return "; write a choice as c ? a : b or where(c, a, b)";
    }
    Op function = Ops.findFunction(left.toLowerCase(Locale.ROOT));
    String call = function == null ? "" : ", or " + left + "(" + right + ") to call it";
    return "; to multiply, write " + left + "*" + (right.equals("(") ? "(...)" : right) + call;
  }

  private static String comma(Lexer lexer) {
    return isDecimalComma(lexer.source.text, lexer.start)
        ? decimalPoint(lexer.source.text, lexer.start)
        : "; commas separate a function's arguments, and ';' separates statements";
  }

  static boolean isDecimalComma(String text, int comma) {
    int before = comma;
    while (before > 0 && isDigit(text, before - 1)) {
      before--;
    }
    return before < comma
        && isDigit(text, comma + 1)
        && (before == 0 || !Names.canContinue(text.charAt(before - 1)));
  }

  static String decimalPoint(String text, int comma) {
    int from = comma;
    int to = comma + 1;
    while (from > 0 && isDigit(text, from - 1)) {
      from--;
    }
    while (isDigit(text, to)) {
      to++;
    }
    return "; if this is a decimal comma, write a point: "
        + Names.shorten(text.substring(from, to).replace(',', '.'));
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  /** For a separator, or the end of the text, that the innermost bracket does not take. */
  static SyntaxError unclosed(Lexer lexer, Frame frame) {
    SourceText source = lexer.source;
    String mend = "";
    if (lexer.token == Token.END) {
      int line = source.line(frame.start);
      mend =
          "; it belongs to what opens at line " + line + ", column " + source.column(frame.start);
    } else if (lexer.token == Token.SEMICOLON && frame.kind == Frame.Kind.CALL) {
      mend = "; separate arguments with commas";
    } else if (lexer.token == Token.COMMA && frame.kind == Frame.Kind.SUBSCRIPT) {
      mend =
          "; a name has one subscript, as in a[3*i + j], unless it is declared, as in var a[2, 3]";
    } else if (lexer.token == Token.COMMA && isDecimalComma(source.text, lexer.start)) {
      mend = decimalPoint(source.text, lexer.start);
    }
    return lexer.error("expected " + frame.kind.awaited + ", but found " + lexer.describe() + mend);
  }

  static SyntaxError leadingOperator(Lexer lexer) {
    boolean sign = lexer.token == Token.PLUS || lexer.token == Token.MINUS;
    return lexer.error(
        "this line starts with "
            + lexer.describe()
            + " after a complete statement; to continue it, move the operator to the end of the"
            + " line above"
            + (sign ? ", or to start a new output, end that line with ';'" : ""));
  }

  static SyntaxError definedNumber(Lexer lexer) {
    return lexer.error(lexer.describe() + " is a number, so it cannot be defined");
  }

  static SyntaxError definedTwice(SourceText source, String name, int offset, int earlier) {
    return source.error(
        offset,
        (Names.quote(name) + " is already defined on line " + source.line(earlier))
            + "; choose another name");
  }

  static SyntaxError definedInput(SourceText source, String name, int offset) {
    return source.error(
        offset,
        Names.quote(name) + " is declared as an input, so it cannot be defined; rename one");
  }

  static SyntaxError definedLate(SourceText source, String name, int offset) {
    return source.error(
        offset,
        Names.quote(name)
            + " is used before it is defined; define it first, or choose another name");
  }

  static SyntaxError conditionAsNumber(SourceText source, int start, int end) {
    String text = source.printable(start, Math.min(end, start + 100));
    String mend =
        text.contains("<-")
            ? "; to define a name write =, not <-"
            : "; for 1 or 0 write where(" + Names.shorten(text) + ", 1, 0)";
    return source.error(start, "expected a number, but found a condition" + mend);
  }

  static SyntaxError numberAsCondition(SourceText source, int start, int end) {
    String text = Names.shorten(source.printable(start, Math.min(end, start + 100)));
    return source.error(
        start, "expected a condition, but found a number; compare it, as in (" + text + " != 0)");
  }

  private static String previous(Lexer lexer) {
    return lexer.source.text.substring(lexer.previousStart, lexer.previousEnd);
  }
}
