package io.github.dualjit.jmh.result;

import io.github.dualjit.jmh.workload.Contestant;
import java.util.Locale;

/** What one fresh JVM measures. */
public record Configuration(Section section, String workload, Contestant contestant) {
  @Override
  public String toString() {
    return section.name().toLowerCase(Locale.ROOT) + " " + workload + " " + contestant.id();
  }
}
