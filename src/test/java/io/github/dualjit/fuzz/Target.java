package io.github.dualjit.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.dualjit.cli.CommandFuzzer;
import io.github.dualjit.cli.data.DataFuzzer;
import io.github.dualjit.expr.ModelFuzzer;
import io.github.dualjit.text.FormulaFuzzer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;

/** What is fuzzed, with the inputs to start from. */
enum Target {
  FORMULAS(1000),
  TABLES(1000),
  JSON(200),
  COMMANDS(200),
  /** The data of each format version, under a mended checksum. */
  MODELS(1000),
  /** Whole streams of each serializable class. */
  STREAMS(1000);

  /** How many changed inputs the quick run tries. */
  final int mutants;

  Target(int mutants) {
    this.mutants = mutants;
  }

  void check(byte[] input) throws Exception {
    switch (this) {
      case FORMULAS -> FormulaFuzzer.check(input);
      case TABLES -> DataFuzzer.check(input);
      case JSON -> CommandFuzzer.checkJson(input);
      case COMMANDS -> CommandFuzzer.check(input);
      case MODELS -> ModelFuzzer.checkData(input);
      case STREAMS -> ModelFuzzer.checkStream(input);
    }
  }

  byte[] mutate(List<byte[]> seeds, Random random) {
    byte[] input = seeds.get(random.nextInt(seeds.size()));
    byte[] other = seeds.get(random.nextInt(seeds.size()));
    return this == MODELS || this == STREAMS || random.nextInt(16) == 0
        ? Mutations.ofBytes(input, other, random)
        : Mutations.ofText(input, other, random);
  }

  String show(byte[] input) {
    String hex = HexFormat.of().formatHex(input);
    return this == MODELS || this == STREAMS ? hex : new String(input, UTF_8) + "\n" + hex;
  }

  /** Sound inputs, which are mutated. None is under four bytes long. */
  List<byte[]> seeds() throws IOException {
    return switch (this) {
      case FORMULAS -> texts("formulas.txt");
      case TABLES -> texts("tables.txt");
      case JSON -> texts("json.txt");
      case COMMANDS -> texts("commands.txt");
      case MODELS ->
          ModelFuzzer.seeds(stored("model-v1", "model-v2", "model-v3"), texts("formulas.txt"));
      case STREAMS ->
          stored(
              "model-v1",
              "model-v2",
              "model-v3",
              "model-code-ahead",
              "jit-v1",
              "jit-v2",
              "jit-v3",
              "limits-v1");
    };
  }

  /** Odd inputs that random changes seldom reach, which are run as they are. */
  List<byte[]> corpus() throws IOException {
    return switch (this) {
      case FORMULAS -> hexLines("formulas.hex");
      case TABLES -> hexLines("data.hex");
      case MODELS -> hexLines("models.hex");
      case JSON, COMMANDS, STREAMS -> List.of();
    };
  }

  private static List<byte[]> stored(String... names) throws IOException {
    List<byte[]> streams = new ArrayList<>();
    for (String name : names) {
      streams.add(resource("/serial/" + name + ".ser"));
    }
    return streams;
  }

  /** A blank line ends each input. */
  private static List<byte[]> texts(String name) throws IOException {
    return Arrays.stream(text(name).split("\n\n")).map(text -> text.getBytes(UTF_8)).toList();
  }

  private static List<byte[]> hexLines(String name) throws IOException {
    return text(name).lines().map(HexFormat.of()::parseHex).toList();
  }

  private static String text(String name) throws IOException {
    return new String(resource("/fuzz/" + name), UTF_8).replace("\r\n", "\n");
  }

  private static byte[] resource(String path) throws IOException {
    try (InputStream in = Target.class.getResourceAsStream(path)) {
      return in.readAllBytes();
    }
  }
}
