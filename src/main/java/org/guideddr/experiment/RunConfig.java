package org.guideddr.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.guideddr.agent.AdaptationSettings;
import org.guideddr.agent.AgentKind;
import org.guideddr.agent.MamlSettings;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Section;
import org.guideddr.core.Settings;
import org.guideddr.core.Toml;
import org.guideddr.core.Values;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environment;
import org.guideddr.env.Environments;
import org.guideddr.env.WithHistory;
import org.guideddr.sampler.SamplerProvider;
import org.guideddr.search.CemSettings;
import org.guideddr.search.SearchSettings;
import org.guideddr.training.Budget;
import org.guideddr.training.EvaluationSettings;
import org.guideddr.training.PeakSettings;
import org.guideddr.training.TrainingSettings;

/** Every setting in force for one run, checked. It is what {@code config.toml} holds. */
public final class RunConfig {
  /** What the settings describe. */
  public enum Kind {
    TRAINING,
    /** A sampler against a made-up reward, in place of an agent. */
    POLICY_TEST,
    SEARCH
  }

  private static final String FORMAT = "gdr-run-1";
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

  private final Kind kind;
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
    this(given, key -> false);
  }

  private RunConfig(RunConfig other, long seed) {
    kind = other.kind;
    space = other.space;
    sampler = other.sampler;
    agent = other.agent;
    history = other.history;
    maml = other.maml;
    budget = other.budget;
    threshold = other.threshold;
    settings = other.settings.with("seed", seed);
    this.seed = seed;
  }

  /** The same, but some keys may be meant for other runs, and are passed over if they are. */
  RunConfig(Settings given, Predicate<String> optional) {
    kind =
        given.has("target")
            ? Kind.SEARCH
            : given.has("peak.kind") ? Kind.POLICY_TEST : Kind.TRAINING;
    boolean gaussian = kind == Kind.SEARCH || !given.section("normal").values().isEmpty();
    Settings named =
        DEFAULTS
            .with("sampler", gaussian ? "gaussian" : "uniform")
            .with(given)
            .filter(key -> key.matches("env|target") || DEFAULTS.has(key));
    if (!named.text("format").equals(FORMAT)) {
      throw InvalidInputException.unknown("format", named.text("format"), List.of(FORMAT));
    }
    Environment environment =
        Environments.named(named.text("env"), SpaceSettings.names(given)).configured(given);
    history = (int) Values.whole("history", named.get("history"), 0, WithHistory.LIMIT);
    maml = Values.flag("maml", named.get("maml"));
    sampler = SamplerProvider.named(named.text("sampler"));
    agent = Values.choice("agent", named.get("agent"), AgentKind.values());
    seed = Values.whole("seed", named.get("seed"), 0, Long.MAX_VALUE);
    Preset rules = Values.choice("preset", named.get("preset"), Preset.values());
    Settings run = named.with("search", kind == Kind.SEARCH);
    boolean ownBudget = BUDGETS.stream().anyMatch(given::has);
    // A preset's snapshots belong to its own budget.
    Settings preset =
        rules.settingsFor(run).filter(key -> !ownBudget || !key.equals("search.snapshots"));
    space = readSpace(environment, preset, given);
    if (gaussian != sampler.name().equals("gaussian") && space.dimensions() > 0) {
      throw new InvalidInputException(
          gaussian
              ? "a distribution of normals needs the sampler gaussian, not " + sampler.name()
              : "the sampler gaussian needs a --distribution");
    }
    budget = budget(ownBudget ? given : preset);

    Settings complete =
        named
            .with("seed", seed)
            .with("history", history)
            .with(Values.label(budget.unit()), budget.amount())
            .with(SpaceSettings.write(space));
    Settings chosen = sampler.defaults().with(preset).with(given);
    if (kind == Kind.SEARCH) {
      Settings fixed = rules.settingsFor(run.with("env", named.text("target"))).section("param");
      Settings target =
          SpaceSettings.write(
              SearchSpaces.target(environment, fixed.under("target_param").with(given)));
      complete = complete.with(target.section("param").under("target_param"));
    }
    threshold =
        Values.number(
            "threshold", chosen.find("threshold").orElse(space.environment().successThreshold()));
    complete = complete.with("threshold", threshold);
    for (Section<?> section : sections(chosen)) {
      complete = complete.with(section.complete(chosen));
    }
    Set<String> known = new TreeSet<>(complete.values().keySet());
    known.addAll(BUDGETS);
    given.filter(optional.negate()).allowOnly("setting", known);
    settings = complete;
  }

  /** Reads a run's {@code config.toml}. */
  public static RunConfig read(Path file) {
    Settings given = Toml.read(file);
    try {
      return new RunConfig(given);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(file + ": " + e.getMessage(), e);
    }
  }

  /** Whether a file describes one run, and not an experiment. */
  public static boolean isIn(Path file) {
    return Toml.read(file)
        .find("format")
        .filter(format -> format.toString().startsWith("gdr-run-"))
        .isPresent();
  }

  static RunConfig parse(String text) {
    return new RunConfig(Toml.parse("config.toml", text));
  }

  public RunConfig withSeed(long other) {
    return new RunConfig(this, other);
  }

  /** The first of some settings that another run has otherwise, in words. */
  public Optional<String> difference(RunConfig other, Predicate<String> keys) {
    return settings.with(other.settings).values().keySet().stream()
        .filter(keys)
        .filter(key -> !settings.find(key).equals(other.settings.find(key)))
        // Another agent or sampler says more than the many keys that come with it.
        .min(Comparator.comparing(key -> key.contains(".")))
        .map(key -> key + " = " + show(key) + ", not " + other.show(key));
  }

  private String show(String key) {
    return settings.find(key).map(Values::show).orElse("nothing");
  }

  /** A preset may fix a parameter that the user leaves alone. */
  private ConfigurationSpace readSpace(Environment environment, Settings preset, Settings given) {
    Settings fixed =
        preset
            .section("param")
            .filter(name -> !given.has("range." + name) && !given.has("normal." + name));
    Settings all = fixed.under("param").with(given);
    return kind == Kind.SEARCH
        ? SearchSpaces.source(environment, all)
        : SpaceSettings.read(environment, all);
  }

  private List<Section<?>> sections(Settings chosen) {
    List<Section<?>> sections = new ArrayList<>(sampler.sections());
    sections.add(TrainingSettings.SECTION);
    sections.addAll(space.environment().sections());
    if (kind == Kind.SEARCH) {
      sections.addAll(SearchSpaces.target(space.environment(), chosen).environment().sections());
    }
    if (kind == Kind.POLICY_TEST) {
      sections.add(PeakSettings.SECTION);
      return sections;
    }
    sections.addAll(agent.sections());
    sections.addAll(
        kind == Kind.SEARCH
            ? List.of(SearchSettings.SECTION, CemSettings.SECTION)
            : List.of(EvaluationSettings.SECTION));
    sections.addAll(adaptationSections(EvaluationSettings.SECTION.read(chosen).adapt() > 0));
    return sections;
  }

  /** Settings under others, whose budget replaces theirs whatever its unit. */
  static Settings overlay(Settings under, Settings over) {
    boolean budgeted = BUDGETS.stream().anyMatch(over::has);
    return under.filter(key -> !budgeted || !BUDGETS.contains(key)).with(over);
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

  public Kind kind() {
    return kind;
  }

  void require(Kind expected) {
    if (kind != expected) {
      throw new InvalidInputException(
          "these are the settings of a "
              + Values.label(kind)
              + " run, not of a "
              + Values.label(expected)
              + " run");
    }
  }

  /** Where a search scores its policies. */
  public ConfigurationSpace target() {
    return SearchSpaces.target(space.environment(), settings);
  }

  SamplerProvider sampler() {
    return sampler;
  }

  double threshold() {
    return threshold;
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
