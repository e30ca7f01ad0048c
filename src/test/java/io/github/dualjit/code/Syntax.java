package io.github.dualjit.code;

import java.util.List;
import java.util.stream.Collectors;

/** A piece of a random method. Its text is a name, an operator or a literal. */
record Syntax(Form form, String text, List<Syntax> parts) {
  /** In a template, {@code $} is the text, {@code #0} a part, and {@code @} all the parts. */
  enum Form {
    REAL("($)"),
    WHOLE("($)"),
    NAME("$"),
    ENTRY("#0[#1]"),
    FIELD("#0.value"),
    LENGTH("#0.length"),
    BINARY("(#0 $ #1)"),
    SAME("(#0 == #1)"),
    NOT("!#0"),
    CHOICE("(#0 ? #1 : #2)"),
    CAST("(($) #0)"),
    MATH("Math.$(@)"),
    CALL("$(@)"),
    NEW_ARRAY("(new $[#0])"),
    NEW_MATRIX("(new double[#0][#1])"),
    LISTED("(new $ {@})"),
    NEW_BOX("new Box(#0)"),
    CLONE("#0.clone()"),
    BLOCK("@"),
    DECLARE("$ #0 = #1;\n"),
    ASSIGN("#0 $= #1;\n"),
    FILL("java.util.Arrays.fill(#0, #1);\n"),
    COPY("System.arraycopy(@);\n"),
    IF("if (#0) {\n#1} else {\n#2}\n"),
    SWITCH("switch (#0) {\ncase 0:\n#1break;\ncase 1:\n#2case 2:\n#3break;\ndefault:\n#4}\n"),
    FOR("$: for (int #0 = #1; #2; #0 += #3) {\n#4}\n"),
    EACH("$: for (double #0 : #1) {\n#2}\n"),
    WHILE("$: while (#0) {\n#1#2}\n"),
    DO("$: do {\n#1#2} while (#0);\n"),
    BREAK("break $;\n"),
    CONTINUE("continue $;\n"),
    RETURN("return #0;\n"),
    THROW("throw new IllegalStateException();\n");

    private final String template;

    Form(String template) {
      this.template = template;
    }
  }

  static Syntax of(Form form, String text, Syntax... parts) {
    return new Syntax(form, text, List.of(parts));
  }

  static Syntax of(Form form, Syntax... parts) {
    return of(form, "", parts);
  }

  static Syntax block(List<Syntax> statements) {
    return new Syntax(Form.BLOCK, "", List.copyOf(statements));
  }

  static Syntax name(String name) {
    return of(Form.NAME, name);
  }

  static Syntax whole(int value) {
    return of(Form.WHOLE, Integer.toString(value));
  }

  static Syntax real(double value) {
    return of(Form.REAL, Double.toString(value));
  }

  static Syntax binary(Syntax left, String operator, Syntax right) {
    return of(Form.BINARY, operator, left, right);
  }

  static Syntax math(String function, Syntax... arguments) {
    return of(Form.MATH, function, arguments);
  }

  Syntax part(int index) {
    return parts.get(index);
  }

  String source() {
    StringBuilder source = new StringBuilder();
    String separator = form == Form.BLOCK ? "" : ", ";
    int at = 0;
    while (at < form.template.length()) {
      char next = form.template.charAt(at++);
      source.append(
          switch (next) {
            case '$' -> text;
            case '#' -> part(form.template.charAt(at++) - '0').source();
            case '@' -> parts.stream().map(Syntax::source).collect(Collectors.joining(separator));
            default -> String.valueOf(next);
          });
    }
    return source.toString();
  }
}
