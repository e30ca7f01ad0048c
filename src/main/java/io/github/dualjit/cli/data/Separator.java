package io.github.dualjit.cli.data;

/** What stands between cells. Of two that fit a file equally well, the earlier is taken. */
public enum Separator {
  TAB('\t'),
  SEMICOLON(';'),
  COMMA(','),
  BAR('|'),
  /** Any run of spaces and tabs. */
  SPACE(' ');

  final char character;

  Separator(char character) {
    this.character = character;
  }
}
