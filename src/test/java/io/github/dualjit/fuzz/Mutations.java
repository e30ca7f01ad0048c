package io.github.dualjit.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Small random changes to sound inputs, most of which still get past the first checks. */
final class Mutations {
  private static final Pattern TOKEN =
      Pattern.compile("\\d+(?:\\.\\d+)?|\\w+|\\.\\.|.", Pattern.DOTALL);
  private static final List<String> NUMBERS =
      List.of(
          "0 1 2 3 -1 -0.0 0.5 7 65536 2147483647 -2147483648 4294967296 1e19 1e308 1e-320 1e999 inf nan"
              .split(" "));
  private static final int[] WORDS = {
    0, 1, 2, 3, -1, -2, 255, 65_536, 1 << 28, Integer.MAX_VALUE, Integer.MIN_VALUE
  };

  private Mutations() {}

  /** Changes tokens, with others from a second sound input. */
  static byte[] ofText(byte[] input, byte[] other, Random random) {
    List<String> tokens = new ArrayList<>(tokens(input));
    List<String> spare = tokens(other);
    for (int left = 1 + random.nextInt(1 + random.nextInt(4)); left > 0; left--) {
      int at = random.nextInt(tokens.size() + 1);
      int from = random.nextInt(spare.size());
      int length = 1 + random.nextInt(1 + random.nextInt(12));
      switch (at == tokens.size() ? 0 : random.nextInt(8)) {
        case 0 -> tokens.addAll(at, spare.subList(from, Math.min(spare.size(), from + length)));
        case 1 -> tokens.subList(at, Math.min(tokens.size(), at + length)).clear();
        case 2 -> tokens.set(at, tokens.get(at).repeat(random.nextBoolean() ? 2 : 300));
        case 3 -> tokens.set(at, Character.toString(random.nextInt(300)));
        case 4, 5 -> replaceNextWord(tokens, at, NUMBERS, random);
        default -> replaceNextWord(tokens, at, random.nextBoolean() ? tokens : spare, random);
      }
    }
    return String.join("", tokens).getBytes(UTF_8);
  }

  private static void replaceNextWord(
      List<String> tokens, int at, List<String> pool, Random random) {
    List<String> words = pool.stream().filter(Mutations::isWord).toList();
    for (int i = at; i < tokens.size() && !words.isEmpty(); i++) {
      if (isWord(tokens.get(i))) {
        tokens.set(i, words.get(random.nextInt(words.size())));
        return;
      }
    }
  }

  private static boolean isWord(String token) {
    return Character.isLetterOrDigit(token.charAt(token.length() - 1));
  }

  private static List<String> tokens(byte[] text) {
    return TOKEN.matcher(new String(text, UTF_8)).results().map(MatchResult::group).toList();
  }

  /** Changes bits, bytes and the counts and numbers that are stored as four bytes. */
  static byte[] ofBytes(byte[] input, byte[] other, Random random) {
    byte[] bytes = input.clone();
    for (int left = 1 + random.nextInt(1 + random.nextInt(3)); left > 0; left--) {
      int at = random.nextInt(bytes.length - 3);
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      switch (random.nextInt(8)) {
        case 0 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
        case 1 -> bytes[at] = other[random.nextInt(other.length)];
        case 2 -> bytes = Arrays.copyOf(bytes, random.nextInt(4) == 0 ? at + 4 : bytes.length + 1);
        case 3, 4 -> buffer.putInt(nextSmallWord(bytes, at), WORDS[random.nextInt(WORDS.length)]);
        default -> {
          int word = nextSmallWord(bytes, at);
          buffer.putInt(word, buffer.getInt(word) + random.nextInt(-4, 5));
        }
      }
    }
    return bytes;
  }

  private static int nextSmallWord(byte[] bytes, int from) {
    for (int at = from; at + 4 <= bytes.length; at++) {
      int word = ByteBuffer.wrap(bytes).getInt(at);
      if (word > 0 && word < 256) {
        return at;
      }
    }
    return from;
  }
}
