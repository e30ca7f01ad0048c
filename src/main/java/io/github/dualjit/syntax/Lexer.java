package io.github.dualjit.syntax;

import io.github.dualjit.tree.Interrupts;
import io.github.dualjit.tree.Names;

/** Cuts text into tokens, one at a time. Its fields describe the current token. */
final class Lexer {
  private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

  final SourceText source;
  private final String text;
  private long tokens;

  Token token = Token.END;
  int start;
  int end;
  int previousStart;
  int previousEnd;

  /** Whether a line ended since the token before. */
  boolean startsLine;

  double number;

  /** A name, without any library prefix. */
  String name = "";

  Lexer(SourceText source) {
    this.source = source;
    text = source.text;
  }

  /** A lexer that can read on from here without moving this one. */
  Lexer fork() {
    Lexer fork = new Lexer(source);
    fork.start = start;
    fork.end = end;
    fork.token = token;
    fork.name = name;
    return fork;
  }

  Token next() {
    Interrupts.poll(tokens++);
    previousStart = start;
    previousEnd = end;
    skipBlanks();
    start = end;
    token = end == text.length() ? Token.END : scan();
    return token;
  }

  /** Moves on if the current token is of this kind. */
  boolean accept(Token kind) {
    if (token != kind) {
      return false;
    }
    next();
    return true;
  }

  boolean atStatementEnd() {
    return startsLine || token == Token.SEMICOLON || token == Token.END;
  }

  void expect(Token kind, String description) {
    if (!accept(kind)) {
      throw expected(description);
    }
  }

  SyntaxError expected(String description) {
    return error("expected " + description + ", but found " + describe());
  }

  /** An error at the current token, or just after the last one if the text has ended. */
  SyntaxError error(String cause) {
    return source.error(token == Token.END ? previousEnd : start, cause);
  }

  String describe() {
    return token == Token.END ? "the end of the text" : Names.quote(spelling());
  }

  String spelling() {
    return text.substring(start, end);
  }

  private void skipBlanks() {
    startsLine = false;
    boolean inComment = false;
    for (; end < text.length(); end++) {
      char c = text.charAt(end);
      if (SourceText.isLineEnd(c)) {
        startsLine = true;
        inComment = false;
      } else if (c == '#') {
        inComment = true;
      } else if (!inComment && !isBlank(c)) {
        return;
      }
    }
  }

  private static boolean isBlank(char c) {
    return c == ' '
        || c == '\t'
        || c == '\f'
        || (c > 127 && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B'));
  }

  private Token scan() {
    char c = text.charAt(end);
    if (isDigit(end, 10) || (c == '.' && isDigit(end + 1, 10))) {
      return scanNumber();
    }
    if (Names.canStart(text.codePointAt(end))) {
      return scanName();
    }
    if (isSuperscript(c == '⁻' ? end + 1 : end)) {
      return scanSuperscript();
    }
    end++;
    return switch (c) {
      case '(' -> Token.OPEN;
      case ')' -> Token.CLOSE;
      case '[' -> Token.OPEN_SUBSCRIPT;
      case ']' -> Token.CLOSE_SUBSCRIPT;
      case ',' -> Token.COMMA;
      case ';' -> Token.SEMICOLON;
      case '?' -> Token.QUESTION;
      case ':' -> Token.COLON;
      case '+' -> Token.PLUS;
      case '-', '−', '–' -> Token.MINUS;
      case '*' -> skip('*') ? Token.POWER : Token.TIMES;
      case '×', '·', '⋅', '∗' -> Token.TIMES;
      case '/', '÷' -> Token.DIVIDE;
      case '^' -> Token.POWER;
      case '<' -> skip('=') ? Token.AT_MOST : Token.LESS;
      case '>' -> skip('=') ? Token.AT_LEAST : Token.GREATER;
      case '=' -> skip('=') ? Token.EQUAL : Token.DEFINE;
      case '!' -> skip('=') ? Token.NOT_EQUAL : Token.NOT;
      case '≤' -> Token.AT_MOST;
      case '≥' -> Token.AT_LEAST;
      case '≠' -> Token.NOT_EQUAL;
      case '&' -> pair('&', Token.AND);
      case '|' -> pair('|', Token.OR);
      case '.' -> scanAfterDot();
      default -> throw Mends.strayCharacter(source, start);
    };
  }

  private Token scanAfterDot() {
    if (skip('*')) {
      return Token.TIMES;
    }
    if (skip('/')) {
      return Token.DIVIDE;
    }
    return skip('^') ? Token.POWER : pair('.', Token.DOTS);
  }

  private Token pair(char second, Token kind) {
    if (!skip(second)) {
      throw Mends.strayCharacter(source, start);
    }
    return kind;
  }

  private Token scanName() {
    name = scanWord();
    Token kind = Token.NAME;
    if (peek(end) == '.' && Names.canStart(peek(end + 1)) && isLibrary(name)) {
      end++;
      name = scanWord();
      kind = Token.LIBRARY_NAME;
    }
    if (Names.isReserved(name)) {
      number = name.equals("NaN") ? Double.NaN : Double.POSITIVE_INFINITY;
      return Token.NUMBER;
    }
    return kind;
  }

  private static boolean isLibrary(String word) {
    return word.equals("Math") || word.equals("math") || word.equals("np") || word.equals("numpy");
  }

  private String scanWord() {
    int from = end;
    while (end < text.length() && Names.canContinue(text.codePointAt(end))) {
      end += Character.charCount(text.codePointAt(end));
    }
    return text.substring(from, end);
  }

  private Token scanNumber() {
    boolean hex =
        peek(end) == '0'
            && (peek(end + 1) == 'x' || peek(end + 1) == 'X')
            && isDigit(peek(end + 2) == '.' ? end + 3 : end + 2, 16);
    int radix = hex ? 16 : 10;
    end = digitsEnd(hex ? end + 2 : end, radix);
    // In 0..9 the dots belong to the range.
    if (peek(end) == '.' && peek(end + 1) != '.') {
      end = digitsEnd(end + 1, radix);
    }
    StringBuilder literal = new StringBuilder().append(text, start, end);
    boolean negative = peek(end + 1) == '-' || peek(end + 1) == '−' || peek(end + 1) == '–';
    int exponent = negative || peek(end + 1) == '+' ? end + 2 : end + 1;
    if ((hex ? "pP" : "eEdD").indexOf(peek(end)) >= 0 && isDigit(exponent, 10)) {
      end = digitsEnd(exponent, 10);
      literal.append(hex ? 'p' : 'e').append(negative ? '-' : '+').append(text, exponent, end);
    } else if (hex) {
      literal.append("p0");
    }
    number = Double.parseDouble(literal.toString());
    return Token.NUMBER;
  }

  private Token scanSuperscript() {
    StringBuilder literal = new StringBuilder(skip('⁻') ? "-" : "");
    while (isSuperscript(end)) {
      literal.append(SUPERSCRIPTS.indexOf(text.charAt(end++)));
    }
    number = Double.parseDouble(literal.toString());
    return Token.SUPERSCRIPT;
  }

  private boolean isSuperscript(int at) {
    return peek(at) > 127 && SUPERSCRIPTS.indexOf(peek(at)) >= 0;
  }

  private int digitsEnd(int from, int radix) {
    int at = from;
    while (isDigit(at, radix)) {
      at++;
    }
    return at;
  }

  private boolean isDigit(int at, int radix) {
    return peek(at) < 128 && Character.digit(peek(at), radix) >= 0;
  }

  private boolean skip(char expected) {
    boolean found = peek(end) == expected;
    if (found) {
      end++;
    }
    return found;
  }

  private char peek(int at) {
    return at < text.length() ? text.charAt(at) : '\0';
  }
}
