package io.github.dualjit.text;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.github.dualjit.expr.ModelFuzzer;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Replays inputs from Jazzer's corpus, one on each line in hex. The targets hold the checks. */
class FuzzReplayTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/fuzz/formulas.hex")
  void textParsesOrIsRefused(String hex) {
    assertDoesNotThrow(() -> FormulaFuzzer.fuzzerTestOneInput(HexFormat.of().parseHex(hex)));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/fuzz/models.hex")
  void dataIsReadOrRefused(String hex) {
    assertDoesNotThrow(() -> ModelFuzzer.fuzzerTestOneInput(HexFormat.of().parseHex(hex)));
  }
}
