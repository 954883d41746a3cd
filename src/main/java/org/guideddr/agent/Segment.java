package org.guideddr.agent;

import org.guideddr.env.Episode;

/** The steps of one episode from {@code from} up to, but not including, {@code to}. */
public record Segment(Episode episode, int from, int to) {
  /** All that has been played of an episode. */
  public static Segment whole(Episode episode) {
    return new Segment(episode, 0, episode.length());
  }

  public int length() {
    return to - from;
  }
}
