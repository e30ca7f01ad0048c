package io.github.dualjit.cli.data;

/** What stands before a number's fraction. The other mark can only group thousands. */
public enum DecimalMark {
  POINT,
  COMMA;

  DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }

  String word() {
    return this == POINT ? "point" : "comma";
  }
}
