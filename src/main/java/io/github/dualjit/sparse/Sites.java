package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns the local derivatives that are needed into sites, and gives each its room in the tables.
 */
final class Sites {
  /** The first cell holds the number 1. */
  static final int ONE = 0;

  /** A row with more slots than this is not searched for two that can coincide. */
  private static final int MOST_COMPARED = 200;

  /** A slot whose number binding notes for each run of a body, if the guard holds. */
  record Recorded(Slot slot, int guard, int base) {}

  /** Where the starts of a loop's runs are noted at binding, and where a call finds them. */
  record Starts(int count, int recordBase, int placeBase) {}

  final List<Site> all = new ArrayList<>();
  final Map<Body, List<Site>> byBody = new HashMap<>();
  final Map<Body, List<Site>> byMirror = new HashMap<>();
  final Map<Body, Map<List<Integer>, Recorded>> recorded = new HashMap<>();
  final Map<Body, Starts> starts = new LinkedHashMap<>();

  /** The vertices that the matrix depends on. */
  final Set<Space> vertices = new LinkedHashSet<>();

  /** The nodes for the lengths of the three tables. */
  int records;

  int places;
  int cells;

  /** Whether two sites, or a vertex, can contribute to one entry. */
  boolean accumulates;

  private final Values values;
  private final Wholes wholes;
  private final Slots slots;

  Sites(Values values, Slots slots, Body top, boolean isHessian) {
    accumulates = isHessian;
    this.values = values;
    this.slots = slots;
    wholes = values.wholes;
    records = wholes.of(0);
    places = wholes.of(0);
    cells = wholes.of(ONE + 1);
    List<Body> bodies = new ArrayList<>(List.of(top));
    for (int i = 0; i < bodies.size(); i++) {
      bodies.addAll(bodies.get(i).children);
    }
    findVertices(bodies);
    for (Body body : bodies) {
      byBody.put(body, slopes(body));
      byMirror.put(body, curvatures(body));
    }
    accumulates |= !vertices.isEmpty();
  }

  private void findVertices(List<Body> bodies) {
    for (int before = -1; before != vertices.size(); ) {
      before = vertices.size();
      for (Body body : bodies) {
        for (Term term : body.curvatures) {
          need(term.row());
          need(term.column());
        }
        for (int i = body.slopes.size() - 1; i >= 0; i--) {
          if (isNeeded(body.slopes.get(i).row())) {
            need(body.slopes.get(i).column());
          }
        }
      }
    }
  }

  private void need(Slot slot) {
    if (slot.isVertex()) {
      vertices.add(slot.space);
    }
  }

  private boolean isNeeded(Slot row) {
    return !row.isVertex() || vertices.contains(row.space);
  }

  private List<Site> slopes(Body body) {
    List<Term> terms = new ArrayList<>();
    Map<Slot, List<Slot>> columnsOf = new HashMap<>();
    for (Term term : body.slopes) {
      if (isNeeded(term.row())) {
        terms.add(term);
        columnsOf.putIfAbsent(term.row(), new ArrayList<>());
        List<Slot> others = columnsOf.get(term.row());
        accumulates |= others.size() > MOST_COMPARED;
        for (int i = 0; i < others.size() && !accumulates; i++) {
          accumulates = slots.coincidence(others.get(i), term.column()) != NONE;
        }
        others.add(term.column());
      }
    }
    return sites(body, terms, Site.Role.SLOPE);
  }

  private List<Site> curvatures(Body body) {
    List<Term> terms = new ArrayList<>();
    for (Term term : body.curvatures) {
      terms.add(isDirect(term) && !term.row().equals(term.column()) ? lower(term) : term);
    }
    return sites(body, terms, Site.Role.CURVATURE);
  }

  private static boolean isDirect(Term term) {
    return !term.row().isVertex() && !term.column().isVertex();
  }

  /** A mixed derivative as it stands in the lower triangle, where the diagonal takes it twice. */
  private Term lower(Term term) {
    int coincide = slots.coincidence(term.row(), term.column());
    int node = term.node();
    if (coincide != NONE) {
      int twice = values.builder.apply(Ops.ADD, node, node);
      node = values.builder.apply(Ops.WHERE, coincide, twice, node);
    }
    return slots.neverPrecedes(term.column(), term.row())
        ? new Term(term.column(), term.row(), term.guard(), node)
        : new Term(term.row(), term.column(), term.guard(), node);
  }

  /** The sites of one run stand together, so that one address and one check serve them all. */
  private List<Site> sites(Body body, List<Term> terms, Site.Role indirect) {
    List<List<Term>> stretches = stretches(terms);
    int direct = 0;
    for (List<Term> stretch : stretches) {
      direct += isDirect(stretch.get(0)) ? 1 : 0;
    }
    int others = stretches.size() - direct;
    int place = takePlaces(wholes.multiply(body.length, wholes.of(direct)));
    int cell = takeCells(wholes.multiply(body.length, wholes.of(others)));
    int placed = 0;
    List<Site> sites = new ArrayList<>();
    for (List<Term> stretch : stretches) {
      Term first = stretch.get(0);
      int[] nodes = new int[stretch.size()];
      for (int k = 0; k < nodes.length; k++) {
        nodes[k] = stretch.get(k).node();
      }
      boolean isDirect = isDirect(first);
      sites.add(
          new Site(
              isDirect ? Site.Role.ENTRIES : indirect,
              body,
              record(first.row(), first.guard(), body),
              record(first.column(), first.guard(), body),
              first.guard(),
              nodes,
              isDirect ? wholes.plus(place, placed++) : wholes.plus(cell, sites.size() - placed),
              isDirect ? direct : others));
      number(body);
    }
    all.addAll(sites);
    return sites;
  }

  private List<List<Term>> stretches(List<Term> terms) {
    Collections.sort(terms);
    List<List<Term>> stretches = new ArrayList<>();
    for (int from = 0, to = 1; from < terms.size(); to++) {
      if (to == terms.size() || !areNeighbours(terms.get(to - 1), terms.get(to))) {
        stretches.add(terms.subList(from, to));
        from = to;
      }
    }
    return stretches;
  }

  private boolean areNeighbours(Term a, Term b) {
    return isDirect(a)
        && a.row().equals(b.row())
        && a.guard() == b.guard()
        && a.column().family == b.column().family
        && a.column().shift + 1 == b.column().shift
        && slots.neverPrecedes(a.row(), a.column())
        && slots.neverPrecedes(b.row(), b.column());
  }

  private Site.Lookup record(Slot slot, int guard, Body body) {
    recorded.putIfAbsent(body, new LinkedHashMap<>());
    Map<List<Integer>, Recorded> own = recorded.get(body);
    List<Integer> key = List.of(slot.family, guard);
    if (!own.containsKey(key)) {
      own.put(key, new Recorded(slot, guard, takeRecords(body.length)));
    }
    Recorded kin = own.get(key);
    return new Site.Lookup(slot, kin.base, slot.shift - kin.slot.shift);
  }

  /** Makes a body's position known. */
  private void number(Body body) {
    Body parent = body.parent;
    if (parent != null) {
      if (body.start != NONE && !starts.containsKey(body)) {
        int count = parent.length;
        starts.put(body, new Starts(count, takeRecords(count), takePlaces(count)));
      }
      number(parent);
    }
  }

  private int takeRecords(int count) {
    int base = records;
    records = wholes.add(records, count);
    return base;
  }

  private int takePlaces(int count) {
    int base = places;
    places = wholes.add(places, count);
    return base;
  }

  private int takeCells(int count) {
    int base = cells;
    cells = wholes.add(cells, count);
    return base;
  }
}
