package io.github.dualjit.reader;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which of the changeable objects that a loop carries may be one and the same, or the same as one
 * from before it. Each is carried as a copy, which is right as long as only one of them is changed.
 */
final class Kinship {
  // Its members are places, each a slot and the number of an object in its shape, and old objects.
  private final Map<Object, Set<Object>> families = new LinkedHashMap<>();
  private final Reading reading;
  private final long fresh;

  Kinship(Reading reading, long fresh) {
    this.reading = reading;
    this.fresh = fresh;
  }

  /** The places of the objects that a slot has made. */
  static void addPlaces(Object slot, List<Obj> made, Map<Obj, Object> places) {
    for (int i = 0; i < made.size(); i++) {
      places.put(made.get(i), List.of(slot, i));
    }
  }

  /**
   * Takes the originals of a slot's objects, and returns whether that has shown nothing new.
   *
   * @param places those of the new objects that have been seen so far
   */
  boolean covers(Object slot, Flattening value, Map<Obj, Object> places) {
    boolean covers = true;
    for (int i = 0; i < value.originals.size(); i++) {
      Object place = List.of(slot, i);
      for (Obj original : value.originals.get(i)) {
        for (Obj each : original.kin.isEmpty() ? List.of(original) : original.kin) {
          Object other = each.birth < fresh ? each : places.putIfAbsent(each, place);
          covers &= other == null || each.isRetired || !unite(place, other);
        }
      }
    }
    return covers;
  }

  private boolean unite(Object a, Object b) {
    Set<Object> family = families.computeIfAbsent(a, key -> new LinkedHashSet<>(List.of(key)));
    if (family.contains(b)) {
      return false;
    }
    family.addAll(families.getOrDefault(b, Set.of(b)));
    family.forEach(member -> families.put(member, family));
    return true;
  }

  /** Tells each new object and each old one who its kin are. */
  void link(Map<Obj, Object> places) {
    IdentityHashMap<Set<Object>, List<Obj>> kin = new IdentityHashMap<>();
    List<Map.Entry<Obj, Object>> members = new ArrayList<>(places.entrySet());
    for (Obj old : oldObjects()) {
      members.add(Map.entry(old, old));
    }
    for (Map.Entry<Obj, Object> member : members) {
      Set<Object> family = families.get(member.getValue());
      Obj object = member.getKey();
      if (family != null) {
        List<Obj> before = object.kin;
        reading.journal.note(object, () -> object.kin = before);
        object.kin = kin.computeIfAbsent(family, key -> new ArrayList<>());
        object.kin.add(object);
      }
    }
  }

  List<Obj> oldObjects() {
    return families.keySet().stream().filter(Obj.class::isInstance).map(Obj.class::cast).toList();
  }
}
