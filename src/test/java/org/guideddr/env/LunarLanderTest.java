package org.guideddr.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.guideddr.env.Recordings.number;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.apache.commons.csv.CSVRecord;
import org.guideddr.env.Recordings.Gap;
import org.guideddr.numeric.RandomStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LunarLanderTest {
  private static final int FLIGHTS_PER_SETTING = 9;
  private static final List<CSVRecord> LANDINGS =
      Recordings.read("lander/landings.csv.gz", "env").get(0);

  @Test
  void fliesAsGymnasiumDoesUntilTheFirstContact() {
    List<Gap> gaps =
        Recordings.read("lander/flights.csv.gz", "seed").stream().map(Recordings::replay).toList();
    assertThat(gaps).hasSize(10 * FLIGHTS_PER_SETTING);
    // Setting by setting, or a wrong wind could hide behind the calm flights.
    for (int first = 0; first < gaps.size(); first += FLIGHTS_PER_SETTING) {
      List<Gap> setting = gaps.subList(first, first + FLIGHTS_PER_SETTING);
      assertThat(median(setting, Gap::observation)).as("from seed %d", first).isLessThan(1e-3);
      assertThat(median(setting, Gap::reward)).as("from seed %d", first).isLessThan(0.02);
    }
  }

  /** Paths part at touchdown, where Box2D's solver has not converged, so this compares outcomes. */
  @ParameterizedTest(name = "{0} pilot, wind {1}")
  @CsvSource({"heuristic, 0, 2", "heuristic, 15, 20", "hard, 0, 10", "restless, 0, 4"})
  void landsAsGymnasiumDoes(String pilot, double wind, double returnTolerance) {
    List<CSVRecord> rows =
        LANDINGS.stream()
            .filter(row -> row.get("pilot").equals(pilot) && number(row, "wind_power") == wind)
            .toList();
    assertThat(rows).hasSize(300);
    List<Playthrough> ours = rows.stream().map(LunarLanderTest::fly).toList();

    assertThat(mean(ours, play -> play.total))
        .isCloseTo(mean(rows, row -> number(row, "return")), within(returnTolerance));
    assertThat(mean(ours, play -> play.length))
        .isCloseTo(mean(rows, row -> number(row, "length")), withinPercentage(wind > 0 ? 10 : 5));
    int sameEndings = 0;
    for (int i = 0; i < rows.size(); i++) {
      sameEndings += ending(ours.get(i)).equals(rows.get(i).get("ending")) ? 1 : 0;
    }
    assertThat(sameEndings).isGreaterThan(rows.size() * 8 / 10);
  }

  @Test
  void aCrashSetsTheRewardWhateverTheStepWouldHaveEarned() {
    Environment lander = new LunarLander.Stock();
    Playthrough play =
        new Playthrough(lander).reset(Playthrough.nominal(lander), RandomStream.of(1));
    while (!play.isOver()) {
      play.step();
    }
    assertThat(play.terminated()).isTrue();
    assertThat(play.lastReward).isEqualTo(-100);
  }

  @Test
  void nominalValuesAreThoseOfTheRecordedDefaults() {
    assertThat(Playthrough.nominal(new LunarLander.Stock()))
        .containsExactly(13, 0.6, 1000, -10, 0, 0);
    assertThat(Playthrough.nominal(new LunarLander.Thesis()))
        .containsExactly(13, 6, 1500, -10, 0, 0);
  }

  @Test
  void refusesAStepBeforeAnyReset() {
    assertThatIllegalStateException().isThrownBy(new Playthrough(new LunarLander.Stock())::step);
  }

  static Playthrough fly(CSVRecord row) {
    LanderPilot pilot = LanderPilot.valueOf(row.get("pilot").toUpperCase(Locale.ROOT));
    Playthrough play = Recordings.start(row);
    while (!play.isOver()) {
      pilot.act(play.observation, play.action);
      play.step();
    }
    return play;
  }

  static String ending(Playthrough play) {
    return !play.terminated() ? "time-out" : play.lastReward > 0 ? "rest" : "crash";
  }

  private static <T> double mean(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).average().orElseThrow();
  }

  private static <T> double median(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).sorted().toArray()[items.size() / 2];
  }
}
