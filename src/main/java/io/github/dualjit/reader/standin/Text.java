package io.github.dualjit.reader.standin;

/** For {@link StringBuilder}. */
public final class Text {
  private String text;

  Text() {
    this("");
  }

  Text(int capacity) {
    this("");
  }

  Text(String start) {
    text = start;
  }

  Text append(String more) {
    text = text.concat(String.valueOf(more));
    return this;
  }

  Text append(Object more) {
    return append(more == null ? "null" : more.toString());
  }

  Text append(CharSequence more) {
    return append((Object) more);
  }

  Text append(boolean more) {
    return append(String.valueOf(more));
  }

  Text append(char more) {
    return append(String.valueOf(more));
  }

  Text append(int more) {
    return append(String.valueOf(more));
  }

  Text append(long more) {
    return append(String.valueOf(more));
  }

  Text append(float more) {
    return append(String.valueOf(more));
  }

  Text append(double more) {
    return append(String.valueOf(more));
  }

  Text insert(int offset, String more) {
    text = text.substring(0, offset).concat(more).concat(text.substring(offset));
    return this;
  }

  Text reverse() {
    String reversed = "";
    for (int end = text.length(); end > 0; end = text.offsetByCodePoints(end, -1)) {
      reversed = reversed.concat(Character.toString(text.codePointBefore(end)));
    }
    text = reversed;
    return this;
  }

  void setLength(int length) {
    text =
        length <= text.length()
            ? text.substring(0, length)
            : text.concat("\0".repeat(length - text.length()));
  }

  int length() {
    return text.length();
  }

  char charAt(int index) {
    return text.charAt(index);
  }

  @Override
  public String toString() {
    return text;
  }
}
