package io.github.dualjit.cli.common;

import com.google.gson.FormattingStyle;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A result as one line of JSON. Numbers keep every digit; those that are not finite are strings.
 */
public final class JsonObject {
  private final Map<String, Object> members = new LinkedHashMap<>();

  /** An object from names to numbers. */
  public static JsonObject of(List<String> names, double[] values) {
    JsonObject object = new JsonObject();
    for (int i = 0; i < values.length; i++) {
      object.put(names.get(i), values[i]);
    }
    return object;
  }

  /**
   * Adds a member.
   *
   * @param value a number, boolean, string, {@code double[]}, {@code JsonObject} or list of those
   */
  public JsonObject put(String key, Object value) {
    members.put(key, value);
    return this;
  }

  public void print(PrintWriter out) {
    JsonWriter json = new JsonWriter(out);
    json.setFormattingStyle(FormattingStyle.COMPACT.withSpaceAfterSeparators(true));
    try {
      write(json, this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.println();
  }

  private static void write(JsonWriter json, Object value) throws IOException {
    if (value instanceof JsonObject object) {
      json.beginObject();
      for (Map.Entry<String, Object> member : object.members.entrySet()) {
        write(json.name(member.getKey()), member.getValue());
      }
      json.endObject();
    } else if (value instanceof List<?> items) {
      json.beginArray();
      for (Object item : items) {
        write(json, item);
      }
      json.endArray();
    } else if (value instanceof double[] numbers) {
      json.beginArray();
      for (double number : numbers) {
        write(json, number);
      }
      json.endArray();
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      json.value(number);
    } else if (value instanceof Boolean truth) {
      json.value(truth);
    } else {
      json.value(value.toString());
    }
  }
}
