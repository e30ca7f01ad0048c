package io.github.dualjit.program;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.kernel.Backend;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** The back ends share nothing but the lines, and give the same bits for any valid steps. */
class BackEndPropertiesTest {
  @Property(seed = "41", tries = 1500, shrinking = ShrinkingMode.OFF)
  void theBackEndsAgree(@ForAll long seed) {
    Random random = new Random(seed);
    boolean single = random.nextBoolean();
    assertAgree(
        List.of(RandomSteps.of(random, single), RandomSteps.of(random, single)), single, seed);
  }

  @Test
  void theyAgreeOnAProgramThatFillsSeveralClasses() {
    Random random = new Random(42);
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < 450; i++) {
      steps.add(RandomSteps.of(random, false));
    }
    assertAgree(steps, false, 42);
  }

  @Test
  void randomStepsHaveEveryKindOfLine() {
    Random random = new Random(43);
    Set<Class<?>> kinds = new HashSet<>();
    for (int i = 0; i < 50; i++) {
      RandomSteps.of(random, false).lines().forEach(line -> kinds.add(line.getClass()));
    }
    assertEquals(Set.of(Line.class.getPermittedSubclasses()), kinds);
  }

  private static void assertAgree(List<Step> steps, boolean single, long seed) {
    Frame compiled = Frame.random(single, seed).run(Frame.part(Backend.BYTECODE, steps, single));
    Frame interpreted =
        Frame.random(single, seed).run(Frame.part(Backend.INTERPRETER, steps, single));
    Supplier<String> what = () -> "seed " + seed + "\n" + ProgramPrinter.print(steps);
    for (int array : Frame.REALS) {
      assertArrayEquals(
          interpreted.reals(array, Frame.LENGTH), compiled.reals(array, Frame.LENGTH), what);
    }
    assertArrayEquals(interpreted.wholes(), compiled.wholes(), what);
    assertArrayEquals(interpreted.ints(Frame.INTS), compiled.ints(Frame.INTS), what);
  }
}
