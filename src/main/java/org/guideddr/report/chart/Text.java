package org.guideddr.report.chart;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** Fits text without a font, by a character width that is generous for any sans-serif face. */
final class Text {
  /** The size of all text but the title, in pixels. */
  static final int SIZE = 13;

  private static final double EMS_PER_CHARACTER = 0.57;

  private Text() {}

  /** The text on one line, without the control characters that XML forbids. */
  static String plain(String text) {
    return text.replaceAll("\\p{Cntrl}", " ");
  }

  static List<String> wrap(String text, int size, int width) {
    int characters = (int) (width / (size * EMS_PER_CHARACTER));
    return WordUtils.wrap(plain(text), characters, "\n", true).lines().toList();
  }

  static String wrap(String text, int width) {
    return String.join("\n", wrap(text, SIZE, width));
  }

  /** The width of the longest line, in pixels. */
  static int width(Stream<String> texts) {
    int characters = texts.flatMap(String::lines).mapToInt(String::length).max().orElse(0);
    return (int) (characters * SIZE * EMS_PER_CHARACTER);
  }
}
