package io.github.dualjit.kernel;

/**
 * Where the entries of a Jacobian or a Hessian belong in the matrix.
 *
 * <pre>{@code
 * Sparsity layout = kernel.layout();
 * for (int i = 0; i < layout.size(); i++) {
 *   matrix[layout.row(i)][layout.column(i)] = entries[i];
 * }
 * }</pre>
 *
 * <p>Entries are sorted by row, then column, without duplicates. So {@link #rowIndices()} and
 * {@link #columnIndices()} are the coordinate form, and {@link #rowPointers()} and {@link
 * #columnIndices()} the compressed sparse row (CSR) form, of the same array of entries.
 *
 * <p>A pattern is immutable and may be shared between threads. Two are equal if they have the same
 * shape and the same entries.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface Sparsity {
  /**
   * Counts the entries.
   *
   * @return the length of the array of entries
   */
  int size();

  /**
   * Finds the row of an entry.
   *
   * @param entry an index into the entries
   * @return its row, from 0
   * @throws IllegalArgumentException if the index is negative or not below {@link #size()}
   */
  int row(int entry);

  /**
   * Finds the column of an entry.
   *
   * @param entry an index into the entries
   * @return its column, from 0
   * @throws IllegalArgumentException if the index is negative or not below {@link #size()}
   */
  int column(int entry);

  /**
   * Counts the rows of the matrix.
   *
   * @return the number of rows, empty ones included
   */
  int rowCount();

  /**
   * Counts the columns of the matrix.
   *
   * @return the number of columns, empty ones included
   */
  int columnCount();

  /**
   * Exports the row of each entry.
   *
   * @return a new array of length {@link #size()}
   */
  int[] rowIndices();

  /**
   * Exports the column of each entry.
   *
   * @return a new array of length {@link #size()}
   */
  int[] columnIndices();

  /**
   * Exports the index of the first entry of each row, followed by {@link #size()}.
   *
   * @return a new array of length {@code rowCount() + 1}
   */
  int[] rowPointers();
}
