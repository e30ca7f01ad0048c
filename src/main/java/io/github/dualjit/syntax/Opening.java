package io.github.dualjit.syntax;

/** What kind of statement of a script starts at a token. It is found by looking ahead. */
enum Opening {
  DECLARATION,
  LOOP,
  /** {@code function f(a)} */
  FUNCTION,
  /** {@code f(a) =} */
  SHORT_FUNCTION,
  DEFINITION,
  ADDITION,
  /** Only inside a block. */
  END,
  /** Only from a {@link #survey}: the text has no structure but roots. */
  ROOT,
  EXPRESSION;

  static Opening at(Lexer lexer) {
    Opening structure = structureAt(lexer);
    if (structure != EXPRESSION || lexer.token != Token.NAME) {
      return structure;
    }
    Lexer ahead = lexer.fork();
    ahead.next();
    if (lexer.name.equals("end") && ahead.atStatementEnd()) {
      return END;
    }
    skipSubscripts(ahead);
    while (ahead.accept(Token.COMMA)) {
      if (!ahead.accept(Token.NAME)) {
        return EXPRESSION;
      }
      skipSubscripts(ahead);
    }
    if (ahead.accept(Token.PLUS)) {
      return ahead.token == Token.DEFINE && ahead.start == ahead.previousEnd
          ? ADDITION
          : EXPRESSION;
    }
    return ahead.token == Token.DEFINE ? DEFINITION : EXPRESSION;
  }

  /** Finds only the kinds that make a text a script, and takes all others for expressions. */
  static Opening structureAt(Lexer lexer) {
    if (lexer.token != Token.NAME) {
      return EXPRESSION;
    }
    Lexer ahead = lexer.fork();
    ahead.next();
    if (ahead.startsLine) {
      return EXPRESSION;
    }
    if (ahead.token == Token.NAME) {
      return switch (lexer.name) {
        case "var", "param", "index" -> DECLARATION;
        case "for" -> LOOP;
        case "function" -> FUNCTION;
        default -> EXPRESSION;
      };
    }
    if (!ahead.accept(Token.OPEN)) {
      return EXPRESSION;
    }
    while (ahead.token == Token.NAME || ahead.token == Token.COMMA) {
      ahead.next();
    }
    return ahead.accept(Token.CLOSE) && ahead.token == Token.DEFINE ? SHORT_FUNCTION : EXPRESSION;
  }

  private static boolean opensRoot(Lexer lexer) {
    if ((lexer.token != Token.NAME && lexer.token != Token.LIBRARY_NAME)
        || !lexer.name.equalsIgnoreCase("root")) {
      return false;
    }
    Lexer ahead = lexer.fork();
    return ahead.next() == Token.OPEN && ahead.next() == Token.NAME && ahead.next() == Token.DEFINE;
  }

  private static void skipSubscripts(Lexer ahead) {
    if (!ahead.startsLine && ahead.accept(Token.OPEN_SUBSCRIPT)) {
      for (int open = 1; open > 0 && ahead.token != Token.END; ahead.next()) {
        open += ahead.token == Token.OPEN_SUBSCRIPT ? 1 : 0;
        open -= ahead.token == Token.CLOSE_SUBSCRIPT ? 1 : 0;
      }
    }
  }

  /**
   * Scans a text up to any character that is no token.
   *
   * @return DECLARATION if it has one, else its first loop or function, else ROOT or EXPRESSION
   */
  static Opening survey(SourceText source) {
    Opening found = EXPRESSION;
    Lexer lexer = new Lexer(source);
    try {
      boolean starts = true;
      while (found != DECLARATION && lexer.next() != Token.END) {
        Opening here = starts || lexer.startsLine ? structureAt(lexer) : EXPRESSION;
        here = here == EXPRESSION && found == EXPRESSION && opensRoot(lexer) ? ROOT : here;
        boolean outranks =
            found == EXPRESSION || here == DECLARATION || (found == ROOT && here != EXPRESSION);
        found = outranks ? here : found;
        starts = lexer.token == Token.SEMICOLON;
      }
    } catch (SyntaxError stray) {
      // Whichever reader gets that far reports it.
      return found;
    }
    return found;
  }
}
