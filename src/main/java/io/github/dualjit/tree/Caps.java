package io.github.dualjit.tree;

/** The limits on a model's work, for the packages below the one that exports them. */
public record Caps(
    int textLength, int nesting, int rangeTerms, int nodes, long steps, long memory) {}
