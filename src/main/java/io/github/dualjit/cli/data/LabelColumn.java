package io.github.dualjit.cli.data;

import java.util.List;

/**
 * A column that says which group each row belongs to.
 *
 * @param names the distinct labels, in order of first appearance
 * @param ofRow each row's index into the names; it is shared, so do not change it
 */
@SuppressWarnings("ArrayRecordComponent") // a million rows are too many to box
public record LabelColumn(List<String> names, int[] ofRow) {}
