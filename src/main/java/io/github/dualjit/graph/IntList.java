package io.github.dualjit.graph;

import java.util.Arrays;

/** A growable list of ints, also used as a stack. */
public final class IntList {
  private int[] items = new int[8];
  private int size;

  public void add(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, size + (size >> 1));
    }
    items[size++] = item;
  }

  public void addAll(int[] more) {
    for (int item : more) {
      add(item);
    }
  }

  public int get(int index) {
    return items[index];
  }

  public void set(int index, int item) {
    items[index] = item;
  }

  public int last() {
    return items[size - 1];
  }

  public int removeLast() {
    return items[--size];
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  public int[] toArray() {
    return Arrays.copyOf(items, size);
  }

  /** A new array of one repeated item. */
  public static int[] filled(int length, int item) {
    int[] array = new int[length];
    Arrays.fill(array, item);
    return array;
  }

  public static int[] joined(int[]... parts) {
    IntList all = new IntList();
    for (int[] part : parts) {
      all.addAll(part);
    }
    return all.toArray();
  }
}
