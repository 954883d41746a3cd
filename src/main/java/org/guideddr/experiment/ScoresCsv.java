package org.guideddr.experiment;

import java.io.IOException;
import org.guideddr.training.Scores;
import org.guideddr.training.Scores.Score;

/** Scores as a row per episode: what {@code gdr evaluate} prints and {@code returns.csv} holds. */
public final class ScoresCsv {
  private ScoresCsv() {}

  public static void write(Scores scores, CsvWriter csv) throws IOException {
    csv.row(scores.names(), "episode", "return", "length");
    for (Score score : scores.scores()) {
      for (int i = 0; i < score.returns().length; i++) {
        csv.row(score.configuration(), i, score.returns()[i], score.lengths()[i]);
      }
    }
    csv.flush();
  }
}
