package org.guideddr.agent;

import java.util.function.BiFunction;
import org.guideddr.core.Section;
import org.guideddr.core.Settings;

/** The agents that {@code --agent} names. */
@SuppressWarnings("ImmutableEnumChecker")
public enum AgentKind {
  PPO("Proximal Policy Optimization, on-policy", PpoSettings.SECTION, Ppo::new);

  private final String description;
  private final Section<?> section;
  private final BiFunction<Settings, Agent.Context, Agent> factory;

  <R extends Record> AgentKind(
      String description, Section<R> section, BiFunction<R, Agent.Context, Agent> constructor) {
    this.description = description;
    this.section = section;
    this.factory = (settings, context) -> constructor.apply(section.read(settings), context);
  }

  public String description() {
    return description;
  }

  public Section<?> section() {
    return section;
  }

  public Agent create(Settings settings, Agent.Context context) {
    return factory.apply(settings, context);
  }
}
