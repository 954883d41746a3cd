package org.guideddr.agent;

import org.guideddr.core.Section;
import org.guideddr.core.Setting;

/**
 * One step of {@link Adaptation}, in training and in testing. {@code spec/maml.md} explains each.
 */
public record AdaptationSettings(
    @Setting("0.1") double stepSize,
    @Setting(value = "2", min = 1, max = 10_000) int episodes,
    @Setting(value = "0.99", max = 1) double discount,
    @Setting("false") boolean weighEpisodesEqually) {

  public static final Section<AdaptationSettings> SECTION =
      new Section<>("adaptation", AdaptationSettings.class);
}
