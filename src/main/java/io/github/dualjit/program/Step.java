package io.github.dualjit.program;

import java.util.List;

/** Lines that are few enough for one method. Steps pass values to each other in arrays. */
public record Step(List<Line> lines) {}
