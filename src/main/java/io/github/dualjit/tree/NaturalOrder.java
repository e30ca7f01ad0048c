package io.github.dualjit.tree;

import java.util.Comparator;

/** {@link Names#compare} as a class, since linking a method reference slows a cold start. */
public final class NaturalOrder implements Comparator<String> {
  @Override
  public int compare(String a, String b) {
    return Names.compare(a, b);
  }
}
