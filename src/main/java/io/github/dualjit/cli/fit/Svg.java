package io.github.dualjit.cli.fit;

import java.math.BigDecimal;

/** An SVG document. Only {@link #text} takes words that came from the user. */
final class Svg {
  private final StringBuilder xml = new StringBuilder();

  Svg(int width, int height) {
    xml.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")
        .append("<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\"")
        .append(" width=\"" + width + "\" height=\"" + height + "\"")
        .append(" viewBox=\"0 0 " + width + " " + height + "\"")
        .append(" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n")
        .append("<title>Data, fit and residuals</title>\n")
        .append("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
  }

  /** A position, to a tenth of a pixel. */
  static String pixels(double position) {
    return BigDecimal.valueOf(Math.round(position * 10), 1).stripTrailingZeros().toPlainString();
  }

  static String point(double x, double y) {
    return pixels(x) + " " + pixels(y);
  }

  void path(CharSequence steps, String attributes) {
    if (!steps.isEmpty()) {
      xml.append("<path fill=\"none\" " + attributes + " d=\"").append(steps).append("\"/>\n");
    }
  }

  void text(double x, double y, String attributes, String words) {
    xml.append("<text x=\"" + pixels(x) + "\" y=\"" + pixels(y) + "\" " + attributes + ">");
    for (int c : words.codePoints().toArray()) {
      switch (c) {
        case '<' -> xml.append("&lt;");
        case '>' -> xml.append("&gt;");
        case '&' -> xml.append("&amp;");
        default -> xml.appendCodePoint(isAllowed(c) ? c : ' ');
      }
    }
    xml.append("</text>\n");
  }

  private static boolean isAllowed(int c) {
    return c >= ' ' && c != 0xFFFE && c != 0xFFFF && Character.getType(c) != Character.SURROGATE;
  }

  String finish() {
    return xml + "</svg>\n";
  }
}
