package io.github.dualjit.routine;

import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The places in Java source that a routine's operations and commands come from. */
public final class SourceLines {
  private final List<String> texts = new ArrayList<>();
  private final Map<String, Place> places = new HashMap<>();
  private final List<Place> ofNodes = new ArrayList<>();

  /** The place of a line such as {@code Fit.energy(Fit.java:42)}. */
  public Place place(String text) {
    Place place = places.get(text);
    if (place == null) {
      texts.add(text);
      place = new Place(0, texts.size());
      places.put(text, place);
    }
    return place;
  }

  public @Nullable String text(Place place) {
    return place.line() == 0 ? null : texts.get(place.line() - 1);
  }

  /** Gives a place to each node up to this one that has none yet. */
  public void note(int node, Place place) {
    while (ofNodes.size() <= node) {
      ofNodes.add(place);
    }
  }

  public Place of(int node) {
    return node < ofNodes.size() ? ofNodes.get(node) : Place.NOWHERE;
  }
}
