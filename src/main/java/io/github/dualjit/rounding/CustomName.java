package io.github.dualjit.rounding;

import io.github.dualjit.rounding.FloatFormat.Feature;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a custom format, such as {@code k12p5b63n15_izsu}. It says all about the format and
 * is a name in formula text, so a formula that quantizes to the format can be printed and read.
 */
final class CustomName {
  private static final String SYNTAX =
      "k([0-9]{1,9})p([0-9]{1,9})b(m?[0-9]{1,9})n([0-9]{1,19})(?:_(?=.)(i?z?s?u?))?";

  private CustomName() {}

  static String of(int bits, int precision, int bias, long nanCodes, Set<Feature> features) {
    StringBuilder name = new StringBuilder();
    name.append('k').append(bits).append('p').append(precision);
    name.append('b').append(Integer.toString(bias).replace('-', 'm')).append('n').append(nanCodes);
    if (!features.isEmpty()) {
      name.append('_');
    }
    for (Feature feature : Feature.values()) {
      if (features.contains(feature)) {
        name.append(letter(feature));
      }
    }
    return name.toString();
  }

  /** The format with this lower-case name, or null if it is not the name of a custom format. */
  static @Nullable FloatFormat parse(String name) {
    Matcher parts = Pattern.compile(SYNTAX).matcher(name);
    if (!parts.matches()) {
      return null;
    }
    String letters = parts.group(5);
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    for (Feature feature : Feature.values()) {
      if (letters != null && letters.indexOf(letter(feature)) >= 0) {
        features.add(feature);
      }
    }
    return FloatFormat.custom(
        Integer.parseInt(parts.group(1)),
        Integer.parseInt(parts.group(2)),
        Integer.parseInt(parts.group(3).replace('m', '-')),
        Long.parseUnsignedLong(parts.group(4)),
        features);
  }

  private static char letter(Feature feature) {
    return switch (feature) {
      case INFINITIES -> 'i';
      case NEGATIVE_ZERO -> 'z';
      case SIGNED -> 's';
      case SUBNORMALS -> 'u';
    };
  }
}
