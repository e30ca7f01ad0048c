package io.github.dualjit.cli.data;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.tree.Names;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Reads numbers and nested arrays from JSON, as {@code Model.withData} takes them. */
public final class JsonData {
  private static final Pattern PLACE = Pattern.compile(" at line (\\d+) column (\\d+)");

  private final String name;
  private final JsonReader json;

  private JsonData(DataBytes file) {
    name = file.name;
    json = new JsonReader(new StringReader(DataText.decode(name, file.bytes).text()));
    json.setStrictness(Strictness.STRICT);
  }

  /**
   * Reads an object's members.
   *
   * @param ranks the number of dimensions for each key that is wanted
   * @param others is given the other keys, whose values may be anything
   */
  public static Map<String, Object> members(
      DataBytes file, Map<String, Integer> ranks, Consumer<String> others) {
    JsonData data = new JsonData(file);
    try {
      return data.toEnd(data.object(ranks, others));
    } catch (IOException e) {
      throw data.malformed(e);
    }
  }

  /** Reads a file that is one array and nothing else. */
  public static Object array(DataBytes file, String array, int rank) {
    JsonData data = new JsonData(file);
    try {
      return data.toEnd(data.value(array, rank, rank));
    } catch (IOException e) {
      throw data.malformed(e);
    }
  }

  private <T> T toEnd(T result) throws IOException {
    if (json.peek() != JsonToken.END_DOCUMENT) {
      throw new MalformedJsonException(json.toString());
    }
    return result;
  }

  private Map<String, Object> object(Map<String, Integer> ranks, Consumer<String> others)
      throws IOException {
    if (json.peek() != JsonToken.BEGIN_OBJECT) {
      throw new DataException(
          (name + ": expected an object, as in {\"n\": 2, \"y\": [1.5, 3]}, but found " + found())
              + "; for a bare array of numbers, use --data NAME=FILE");
    }
    Map<String, Object> members = new LinkedHashMap<>();
    json.beginObject();
    while (json.hasNext()) {
      String key = json.nextName();
      Integer rank = ranks.get(key);
      if (rank == null) {
        others.accept(key.replaceAll("\\p{Cc}", "?"));
        json.skipValue();
      } else if (members.put(key, value(key, rank, rank)) != null) {
        throw new DataException(name + ": the key " + Names.quote(key) + " comes twice");
      }
    }
    json.endObject();
    return members;
  }

  private Object value(String key, int rank, int depthLeft) throws IOException {
    if (depthLeft == 0) {
      return number(key, rank);
    }
    require(JsonToken.BEGIN_ARRAY, "an array", key, rank);
    json.beginArray();
    DoubleStream.Builder numbers = DoubleStream.builder();
    List<Object> rows = new ArrayList<>();
    while (json.hasNext()) {
      if (depthLeft == 1) {
        numbers.add(number(key, rank));
      } else {
        rows.add(value(key, rank, depthLeft - 1));
      }
    }
    json.endArray();
    return depthLeft == 1 ? numbers.build().toArray() : rows.toArray();
  }

  private double number(String key, int rank) throws IOException {
    require(JsonToken.NUMBER, "a number", key, rank);
    String text = json.nextString();
    double number = Double.parseDouble(text);
    if (Double.isInfinite(number)) {
      throw new DataException(
          place(json.getPreviousPath()) + ": " + Names.quote(text) + " is too large for a double");
    }
    return number;
  }

  private void require(JsonToken token, String wanted, String key, int rank) throws IOException {
    if (json.peek() == token) {
      return;
    }
    boolean isWrongDepth = json.peek() == JsonToken.BEGIN_ARRAY || json.peek() == JsonToken.NUMBER;
    String declared = rank == 0 ? "as one number" : "with " + Digits.count(rank, "dimension");
    throw new DataException(
        (place(json.getPath()) + ": expected " + wanted + ", but found " + found())
            + (isWrongDepth ? "; " + Names.quote(key) + " is declared " + declared : ""));
  }

  private String place(String path) {
    return path.equals("$") ? name : name + ", at " + path.replaceFirst("^\\$\\.?", "");
  }

  private String found() throws IOException {
    return switch (json.peek()) {
      case BEGIN_ARRAY -> "an array";
      case BEGIN_OBJECT -> "an object";
      case NUMBER -> "a number";
      case STRING -> "the string " + DataText.quote(json.nextString());
      case BOOLEAN -> Boolean.toString(json.nextBoolean());
      default -> "null";
    };
  }

  /** Gson words its messages for programmers, so only the place is kept. */
  private DataException malformed(IOException fault) {
    Matcher place = PLACE.matcher(String.valueOf(fault.getMessage()));
    return new DataException(
        (name + (place.find() ? ", line " + place.group(1) + ", column " + place.group(2) : ""))
            + (fault instanceof EOFException
                ? ": the JSON ends too soon"
                : ": this is not valid JSON, which has keys in double quotes, commas only between"
                    + " items, and no comments, NaN or Infinity"));
  }
}
