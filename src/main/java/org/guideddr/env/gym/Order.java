package org.guideddr.env.gym;

import java.util.List;

/** What a worker is started for: the ID that Gymnasium makes, and the parameters' names. */
record Order(String id, List<String> names) {
  String name() {
    return Gymnasium.PREFIX + id;
  }
}
