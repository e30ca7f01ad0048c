package io.github.dualjit.sparse;

/** The node for a value's derivative by a slot. */
record Partial(Slot slot, int node) {}
