package io.github.dualjit.syntax;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.ScriptFault;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a model's text: as plain text if that can be done, and otherwise as a script. */
public final class ModelText {
  private ModelText() {}

  /**
   * Gives the model, with no data bound.
   *
   * @throws SyntaxError if the text is malformed, ambiguous or past a limit
   * @throws IllegalArgumentException if a given name is not valid or is given twice
   */
  public static Binding read(ModelSource given, @Nullable Consumer<String> warnings) {
    return read(given, warnings, true);
  }

  /** The same, or with every range of plain text written out, however long. */
  static Binding read(ModelSource given, @Nullable Consumer<String> warnings, boolean keepsRanges) {
    Set<String> names = new LinkedHashSet<>();
    collect(given.variables(), names);
    collect(given.parameters(), names);
    SourceText source = new SourceText(given.text());
    int longest = given.caps().textLength();
    if (source.text.length() > longest) {
      String what = "the text has a length of " + source.text.length() + " characters";
      throw source.pastLimit(longest, what, "textLength", longest);
    }
    try {
      return readPlain(source, given, names, warnings, keepsRanges);
    } catch (SyntaxError asPlain) {
      Opening structure = Opening.survey(source);
      if (structure == Opening.EXPRESSION) {
        throw asPlain;
      }
      try {
        return new ScriptReader(source, given, names, structure).read(warnings);
      } catch (ScriptFault fault) {
        throw source.error(fault.offset(), fault.detail());
      }
    }
  }

  private static Binding readPlain(
      SourceText source,
      ModelSource given,
      Set<String> names,
      @Nullable Consumer<String> warnings,
      boolean keepsRanges) {
    try {
      Binding model = new PlainReader(source, given, names, keepsRanges).read(warnings);
      return model != null
          ? model
          : Objects.requireNonNull(new PlainReader(source, given, names, false).read(warnings));
    } catch (ScriptFault fault) {
      throw source.error(fault.offset(), fault.detail());
    }
  }

  private static void collect(List<String> names, Set<String> into) {
    for (String name : names) {
      if (!into.add(Names.requireValid(name))) {
        throw new IllegalArgumentException(
            Names.quote(name) + " is declared twice: expected each name once");
      }
    }
  }
}
