package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.derive.EntryLimit;
import io.github.dualjit.derive.Pattern;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.tree.Interrupts;
import java.util.Arrays;
import java.util.List;

/** Finds the entries of a matrix: those that sites name, and those that come through vertices. */
final class PatternBuilder {
  /** A row that fills this share of its span is quicker put in order by scanning that. */
  private static final int SCANNED_SHARE = 16;

  private final Dependences graph;
  private final EntryLimit limit;
  private final ColumnSets sets;

  // For each row, the first columns of its stretches of entries, labelled with their widths.
  private final Adjacency stretches;

  private PatternBuilder(List<Occurrences> sites, Dependences graph, EntryLimit limit) {
    this.graph = graph;
    this.limit = limit;
    sets = new ColumnSets(graph);
    stretches = new Adjacency(graph.rows, true);
    do {
      for (Occurrences site : sites) {
        for (int run = 0; site.role == Site.Role.ENTRIES && run < site.count; run++) {
          if (site.isPresent(run)) {
            stretches.add(row(site, run, graph), column(site, run, graph), site.width);
          }
        }
      }
    } while (stretches.endPass());
  }

  /** Refuses a pattern that passes the limit, before it takes its memory. */
  static Pattern build(List<Occurrences> sites, Dependences graph, EntryLimit limit) {
    limit.require(DenseBlocks.toPass(graph, limit.most()));
    return new PatternBuilder(sites, graph, limit).build();
  }

  /** The row of the entries of a run. In a Hessian it is the later of the two variables. */
  static int row(Occurrences site, int run, Dependences graph) {
    return graph.isHessian
        ? Math.max(site.row(run), site.column(run))
        : site.row(run) - graph.firstRow;
  }

  static int column(Occurrences site, int run, Dependences graph) {
    return graph.isHessian ? Math.min(site.row(run), site.column(run)) : site.column(run);
  }

  private Pattern build() {
    long most = limit.most();
    int[] rowPointers = new int[graph.rows + 1];
    for (int row = 0; row < graph.rows; row++) {
      int plain = plainLength(row);
      long entries = (long) rowPointers[row] + (plain != NONE ? plain : collect(row).size());
      if (entries > most) {
        limit.require(entries);
      }
      rowPointers[row + 1] = (int) entries;
    }
    int[] columns = new int[rowPointers[graph.rows]];
    for (int row = 0; row < graph.rows; row++) {
      if (plainLength(row) == NONE) {
        writeInOrder(collect(row), columns, rowPointers[row]);
      } else {
        writePlain(row, columns, rowPointers[row]);
      }
    }
    return new Pattern(graph.variables, rowPointers, columns);
  }

  /** The length of a row that is only stretches which follow each other; otherwise none. */
  private int plainLength(int row) {
    if (graph.edges.degree(graph.firstRow + row) > 0) {
      return NONE;
    }
    int length = 0;
    for (int edge = stretches.starts[row], end = 0; edge < stretches.starts[row + 1]; edge++) {
      if (stretches.targets[edge] < end) {
        return NONE;
      }
      end = stretches.targets[edge] + stretches.labels[edge];
      length += stretches.labels[edge];
    }
    return length;
  }

  private void writePlain(int row, int[] columns, int from) {
    for (int edge = stretches.starts[row], next = from; edge < stretches.starts[row + 1]; edge++) {
      for (int k = 0; k < stretches.labels[edge]; k++) {
        columns[next++] = stretches.targets[edge] + k;
      }
    }
  }

  private IntList collect(int row) {
    Interrupts.poll(row);
    sets.open(row);
    IntList members = sets.members;
    if (graph.isHessian) {
      int size = 0;
      for (int i = 0; i < members.size(); i++) {
        if (members.get(i) <= row) {
          members.set(size++, members.get(i));
        }
      }
      members.truncate(size);
    }
    for (int edge = stretches.starts[row]; edge < stretches.starts[row + 1]; edge++) {
      for (int k = 0; k < stretches.labels[edge]; k++) {
        sets.add(stretches.targets[edge] + k);
      }
    }
    return members;
  }

  private void writeInOrder(IntList members, int[] columns, int from) {
    int least = Integer.MAX_VALUE;
    int greatest = -1;
    boolean ascends = true;
    for (int i = 0; i < members.size(); i++) {
      int column = members.get(i);
      columns[from + i] = column;
      ascends &= column > greatest;
      least = Math.min(least, column);
      greatest = Math.max(greatest, column);
    }
    if (ascends) {
      return;
    }
    if ((greatest - least) / SCANNED_SHARE > members.size() / 2) {
      Arrays.sort(columns, from, from + members.size());
      return;
    }
    for (int column = least, next = from; column <= greatest; column++) {
      if (sets.has(column)) {
        columns[next++] = column;
      }
    }
  }
}
