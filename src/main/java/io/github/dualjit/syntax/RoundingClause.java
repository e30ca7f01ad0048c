package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads what follows the first argument of {@code quantize(x, e4m3, toward_zero, saturate)} or of
 * {@code quantize(x, e4m3, stochastic(r, 8))}. Its words are not names of the formula.
 */
final class RoundingClause {
  private final Lexer lexer;
  private final FloatFormat format;
  private RoundMode mode = RoundMode.TIES_TO_EVEN;

  RoundingClause(Lexer lexer) {
    this.lexer = lexer;
    if (lexer.token != Token.NAME) {
      throw lexer.expected("a format such as e4m3");
    }
    try {
      format = FloatFormat.named(Names.shorten(lexer.name));
    } catch (IllegalArgumentException e) {
      throw lexer.error(String.valueOf(e.getMessage()));
    }
    lexer.next();
  }

  /**
   * Reads through the closing bracket. Returns null if it stops at the expression for the random
   * bits; it is then called again after the comma behind that.
   */
  @Nullable Op read() {
    int bitCount = 0;
    if (mode.isStochastic()) {
      if (lexer.token != Token.NUMBER || !isBitCount(lexer.number)) {
        throw lexer.expected("the number of random bits, from 1 to 32");
      }
      bitCount = (int) lexer.number;
      lexer.next();
      lexer.expect(Token.CLOSE, "')'");
    }
    boolean more = lexer.accept(Token.COMMA);
    if (more && !mode.isStochastic() && !isWord("saturate")) {
      mode = readMode();
      if (mode.isStochastic()) {
        lexer.expect(Token.OPEN, "the random bits and their number, as in stochastic(r, 8)");
        return null;
      }
      more = lexer.accept(Token.COMMA);
    }
    if (more) {
      if (!isWord("saturate")) {
        throw lexer.expected("saturate");
      }
      lexer.next();
    }
    lexer.expect(Token.CLOSE, "')'");
    return new Quantization(format.rounder(mode, more), bitCount).op();
  }

  private static boolean isBitCount(double count) {
    return count >= 1 && count <= 32 && count == Math.rint(count);
  }

  private RoundMode readMode() {
    List<String> known = new ArrayList<>();
    for (RoundMode candidate : RoundMode.values()) {
      if (isWord(candidate.name())) {
        lexer.next();
        return candidate;
      }
      known.add(candidate.name().toLowerCase(Locale.ROOT));
    }
    throw lexer.expected("saturate or a rounding mode (" + String.join(", ", known) + ")");
  }

  private boolean isWord(String word) {
    return lexer.token == Token.NAME && lexer.name.equalsIgnoreCase(word);
  }
}
