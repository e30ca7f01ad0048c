package io.github.dualjit.tree;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameListTest {
  @ParameterizedTest
  @CsvSource({
    "0, none",
    "1, 0",
    "8, '0, 1, 2, 3, 4, 5, 6, 7'",
    "9, '0, 1, 2, 3, 4, 5, 6, ..., 8'",
    "1000000, '0, 1, 2, 3, 4, 5, 6, ..., 999999'"
  })
  void marksWhatIsLeftOutAndAsksOnlyForTheRest(int size, String expected) {
    List<Integer> asked = new ArrayList<>();
    List<Integer> items =
        new AbstractList<>() {
          @Override
          public Integer get(int index) {
            asked.add(index);
            return index;
          }

          @Override
          public int size() {
            return size;
          }
        };
    assertEquals(expected, Names.list(items));
    assertEquals(Math.min(size, 8), asked.size());
  }
}
