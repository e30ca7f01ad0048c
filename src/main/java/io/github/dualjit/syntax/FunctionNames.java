package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the function that an unknown name means. Among functions, a name that is one letter away is
 * often another function, so only a synonym or a likely slip of the hand counts.
 */
final class FunctionNames {
  /** Each built-in function, and then what other tools call it. */
  private static final List<String> SYNONYMS =
      List.of(
          "abs absolute",
          "acosh arccosh arcosh",
          "asinh arcsinh arsinh",
          "atanh arctanh artanh",
          "atan arctg",
          "tan tg",
          "betainc ibeta betaregularized",
          "cbrt cuberoot",
          "ceil ceiling",
          "digamma psi",
          "erfcx erfcscaled",
          "erfinv inverf inverseerf",
          "gamma tgamma",
          "gammainc igam gammap",
          "gammaincc igamc gammaq",
          "j0 besselj0 besj0",
          "j1 besselj1 besj1",
          "lambertw productlog lambertw0 lambert",
          "lbeta lnbeta logbeta",
          "ldexp scalb scalbn",
          "lgamma lngamma loggamma lngamm",
          "log1p logp1",
          "logistic plogis invlogit",
          "logit qlogis",
          "lognormcdf normlogcdf lognormalcdf",
          "maxnum fmax",
          "minnum fmin",
          "normcdf pnorm phi normalcdf normsdist",
          "norminv qnorm probit normppf invnorm normsinv",
          "prod product",
          "root fzero fsolve findroot uniroot",
          "sign sgn signum",
          "softplus log1pexp",
          "sqrt squareroot",
          "square sqr",
          "trunc fix truncate",
          "where ifelse iif");

  /** Functions of other tools that look like a slip for one of ours. */
  private static final Set<String> MISSING =
      Set.of(
          ("acosd acot acoth acsc acsch arccot arcsec asec asech asind atand beta betainv betaincc"
                  + " betaincinv betacdf cis cosc cosd cospi cot coth csc csch erfcinv erfi exp1 expi expint expm"
                  + " expn fmod gammaincinv gammainv gammasgn i0 i1 iv ive jn jv k0 k0e k1 k1e"
                  + " log1m logb logm logn lognormpdf mean median modf norm normpdf rem rgamma round rsqrt sec sech"
                  + " shi si sincos sind sinhc sinm sinpi softmax softmin sort sqrtm tand tanc"
                  + " tanpi trigamma xlog1py xlogx y0 y1 zeta")
              .split(" ", -1));

  private static final List<String> KEYBOARD = List.of("qwertyuiop", "asdfghjkl", "zxcvbnm");
  private static final String VOWELS = "aeiouy";

  private FunctionNames() {}

  static boolean isMissing(String name) {
    return MISSING.contains(plain(name));
  }

  /** One of the text's {@code own} functions or a built-in one, or null. */
  static @Nullable String meantBy(String name, List<String> own) {
    String given = plain(name);
    for (String function : own) {
      if (plain(function).equals(given)) {
        return function;
      }
    }
    for (String line : SYNONYMS) {
      List<String> names = List.of(line.split(" ", -1));
      if (names.contains(given)) {
        return names.get(0);
      }
    }
    if (MISSING.contains(given)) {
      return null;
    }
    List<String> known = new ArrayList<>(own);
    for (Op op : Ops.all()) {
      if (op.isNamedFunction()) {
        known.add(op.name());
        known.addAll(op.aliases());
      }
    }
    known.addAll(List.of("isnan", "isfinite", "logsumexp", "quantize", "root"));
    for (String function : known) {
      if (isSlip(given, plain(function))) {
        return function;
      }
    }
    return Names.nearest(name, own);
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "");
  }

  /** Whether they differ by two swapped letters, or by one that is missed, added or mistyped. */
  private static boolean isSlip(String given, String meant) {
    if (given.equals(meant)) {
      return true;
    }
    int shorter = Math.min(given.length(), meant.length());
    int at = 0;
    while (at < shorter && given.charAt(at) == meant.charAt(at)) {
      at++;
    }
    if (given.length() < 3) {
      return false;
    }
    return switch (given.length() - meant.length()) {
      case -1 ->
          at > 0 && !Character.isDigit(meant.charAt(at)) && meant.endsWith(given.substring(at));
      case 1 -> given.endsWith(meant.substring(at)) && isStray(given, at);
      case 0 ->
          isSwapped(given, meant, at)
              || (meant.endsWith(given.substring(at + 1))
                  && areClose(given.charAt(at), meant.charAt(at)));
      default -> false;
    };
  }

  private static boolean isSwapped(String given, String meant, int at) {
    return at + 1 < given.length()
        && given.charAt(at) == meant.charAt(at + 1)
        && given.charAt(at + 1) == meant.charAt(at)
        && meant.endsWith(given.substring(at + 2));
  }

  /**
   * Whether a letter could have come with the one before it. A further one in front makes another
   * word.
   */
  private static boolean isStray(String given, int at) {
    char letter = given.charAt(at);
    boolean isLast = at == given.length() - 1;
    return at > 0
        && Character.isLetter(letter)
        && (areClose(letter, given.charAt(at - 1))
            || letter == 'e'
            || (!isLast
                && (VOWELS.indexOf(letter) >= 0 || areClose(letter, given.charAt(at + 1)))));
  }

  /** Whether two letters are both vowels, or their keys are the same or neighbours. */
  private static boolean areClose(char a, char b) {
    if (VOWELS.indexOf(a) >= 0 && VOWELS.indexOf(b) >= 0) {
      return true;
    }
    for (int row = 0; row < KEYBOARD.size(); row++) {
      int place = KEYBOARD.get(row).indexOf(a);
      for (int other = Math.max(0, row - 1); place >= 0 && other <= Math.min(2, row + 1); other++) {
        // Each row starts half a key further to the right.
        int found = KEYBOARD.get(other).indexOf(b);
        if (found >= 0 && Math.abs(2 * (found - place) + (other - row)) <= 2) {
          return true;
        }
      }
    }
    return false;
  }
}
