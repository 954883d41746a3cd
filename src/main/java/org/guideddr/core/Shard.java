package org.guideddr.core;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Every N-th of an experiment's runs, for one job of an array. Shards 0 and N are the same, so an
 * array may count from 0 or from 1.
 */
public record Shard(int index, int count) {
  public static final Shard ALL = new Shard(1, 1);

  public Shard {
    if (count < 1 || index < 0 || index > count) {
      throw new InvalidInputException(
          "the shard I/N needs I from 1 to N, or from 0, but is " + index + "/" + count);
    }
  }

  /** Reads I/N. */
  public static Shard parse(String text) {
    Matcher parts = Pattern.compile("(\\d{1,9})/(\\d{1,9})").matcher(text.strip());
    if (!parts.matches()) {
      throw new InvalidInputException("the shard must be I/N, such as 2/8, but is '" + text + "'");
    }
    return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  /** This shard's part of a list that every shard has in the same order. */
  public <T> List<T> of(List<T> all) {
    return IntStream.range(0, all.size())
        .filter(i -> (i + 1) % count == index % count)
        .mapToObj(all::get)
        .toList();
  }
}
