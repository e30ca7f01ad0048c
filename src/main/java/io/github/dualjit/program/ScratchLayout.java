package io.github.dualjit.program;

import java.util.Map;

/**
 * The arrays that a program needs besides its ports.
 *
 * @param single whether reals are floats
 * @param lengths by number, the least length of each array; for {@link Program#BLOCK_WORK}, of each
 *     array in it
 * @param tables by number, the arrays that are constant
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record ScratchLayout(boolean single, int[] lengths, Map<Integer, Object> tables) {}
