package org.guideddr.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.guideddr.agent.AdaptationSettings;
import org.guideddr.agent.AgentKind;
import org.guideddr.agent.MamlSettings;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Section;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.core.Workers;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environments;
import org.guideddr.env.WithHistory;
import org.guideddr.numeric.RandomStream;
import org.guideddr.sampler.Sampler;
import org.guideddr.sampler.SamplerProvider;
import org.guideddr.training.Budget;
import org.guideddr.training.EvaluationSettings;
import org.guideddr.training.PeakSettings;
import org.guideddr.training.Trainer;
import org.guideddr.training.TrainingSettings;

/** Every setting in force for one run, checked. It is what {@code config.toml} holds. */
public final class RunConfig {
  private static final String FORMAT = "gdr-run-1";
  private static final String POLICY_TEST = "peak.kind";
  static final Set<String> BUDGETS = Set.of("steps", "iterations");
  private static final Settings DEFAULTS =
      Settings.parse(
          "format=" + FORMAT,
          "sampler=uniform",
          "agent=ppo",
          "preset=default",
          "seed=1",
          "maml=false",
          "history=0");

  private final ConfigurationSpace space;
  private final SamplerProvider sampler;
  private final AgentKind agent;
  private final long seed;
  private final int history;
  private final boolean maml;
  private final Budget budget;
  private final double threshold;
  private final Settings settings;

  /** Fills in what the user left open, from the preset and then from each setting's default. */
  public RunConfig(Settings given) {
    Settings named = DEFAULTS.with(given).filter(key -> key.equals("env") || DEFAULTS.has(key));
    if (!named.text("format").equals(FORMAT)) {
      throw InvalidInputException.unknown("format", named.text("format"), List.of(FORMAT));
    }
    space = SpaceSettings.read(Environments.named(named.text("env")), given);
    history = (int) Values.whole("history", named.get("history"), 0, WithHistory.LIMIT);
    maml = Values.flag("maml", named.get("maml"));
    sampler = SamplerProvider.named(named.text("sampler"));
    agent = Values.choice("agent", named.get("agent"), AgentKind.values());
    seed = Values.whole("seed", named.get("seed"), 0, Long.MAX_VALUE);
    Settings preset =
        Values.choice("preset", named.get("preset"), Preset.values()).settingsFor(named);
    budget = budget(BUDGETS.stream().anyMatch(given::has) ? given : preset);

    Settings complete =
        named
            .with("seed", seed)
            .with("history", history)
            .with(Values.label(budget.unit()), budget.amount())
            .with(SpaceSettings.write(space));
    Settings chosen = sampler.defaults().with(preset).with(given);
    List<Section<?>> sections = new ArrayList<>(sampler.sections());
    sections.add(TrainingSettings.SECTION);
    if (given.has(POLICY_TEST)) {
      sections.add(PeakSettings.SECTION);
    } else {
      sections.addAll(agent.sections());
      sections.add(EvaluationSettings.SECTION);
      sections.addAll(adaptationSections(EvaluationSettings.SECTION.read(chosen).adapt() > 0));
    }
    threshold =
        Values.number(
            "threshold", chosen.find("threshold").orElse(space.environment().successThreshold()));
    complete = complete.with("threshold", threshold);
    for (Section<?> section : sections) {
      complete = complete.with(section.complete(chosen));
    }
    Set<String> known = new TreeSet<>(complete.values().keySet());
    known.addAll(BUDGETS);
    given.allowOnly("setting", known);
    settings = complete;
  }

  /** Reads a run's {@code config.toml}. */
  public static RunConfig read(Path file) {
    Settings given = Toml.parse(file.toString(), Toml.readText(file));
    try {
      return new RunConfig(given);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(file + ": " + e.getMessage(), e);
    }
  }

  private List<Section<?>> adaptationSections(boolean adaptsInTesting) {
    if (!maml && !adaptsInTesting) {
      return List.of();
    } else if (agent != AgentKind.PPO) {
      throw new InvalidInputException(
          "MAML and adaptation need the agent ppo, not " + Values.label(agent));
    }
    return maml
        ? List.of(AdaptationSettings.SECTION, MamlSettings.SECTION)
        : List.of(AdaptationSettings.SECTION);
  }

  private static Budget budget(Settings source) {
    if (source.has("steps") && source.has("iterations")) {
      throw new InvalidInputException("give steps or iterations, not both");
    }
    Budget.Unit unit = source.has("iterations") ? Budget.Unit.ITERATIONS : Budget.Unit.STEPS;
    String key = Values.label(unit);
    return new Budget(Values.whole(key, source.get(key), 1, 1e15), unit);
  }

  public ConfigurationSpace space() {
    return space;
  }

  /** Whether the sampler meets a made-up reward in place of an agent. */
  public boolean isPolicyTest() {
    return settings.has(POLICY_TEST);
  }

  /** Builds a fresh sampler, with all else that training needs but the agent. */
  Trainer.Plan plan(Workers workers) {
    RandomStream random = RandomStream.of(seed);
    ConfigurationSpace seen = spaceWithHistory();
    Sampler<?> fresh =
        sampler.create(
            new SamplerProvider.Context(
                seen, settings, threshold, random.derive("sampler"), workers));
    return new Trainer.Plan(
        seen,
        fresh,
        TrainingSettings.SECTION.read(settings),
        threshold,
        budget,
        random.derive("training"),
        workers);
  }

  /** The environment as the agent sees it, with its history. */
  public ConfigurationSpace spaceWithHistory() {
    return SpaceSettings.read(WithHistory.of(space.environment(), history), settings);
  }

  public int history() {
    return history;
  }

  public boolean maml() {
    return maml;
  }

  public AgentKind agent() {
    return agent;
  }

  public long seed() {
    return seed;
  }

  public Budget budget() {
    return budget;
  }

  public Settings settings() {
    return settings;
  }

  /** The text of {@code config.toml}. */
  public String toToml() {
    return Toml.write(settings);
  }
}
