package org.guideddr.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.guideddr.agent.AdaptationSettings;
import org.guideddr.agent.Agent;
import org.guideddr.agent.Maml;
import org.guideddr.agent.MamlSettings;
import org.guideddr.agent.Policy;
import org.guideddr.agent.Ppo;
import org.guideddr.core.DivergedException;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Progress;
import org.guideddr.core.Settings;
import org.guideddr.core.Workers;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environment;
import org.guideddr.numeric.RandomStream;
import org.guideddr.training.AdaptingEvaluation;
import org.guideddr.training.Evaluation;
import org.guideddr.training.EvaluationSettings;
import org.guideddr.training.Iteration;
import org.guideddr.training.Scores;
import org.guideddr.training.Trainer;
import org.guideddr.training.TrainingSettings;

/** One run, from its settings to its folder. Building it checks all that can be checked. */
public final class Run {
  private final RunConfig config;
  private final Workers workers;
  private final Agent agent;
  private final Trainer trainer;
  private final int evaluations;
  private final AdaptingEvaluation during;
  private final AdaptingEvaluation atEnd;
  private final AdaptingEvaluation stepByStep;

  public Run(RunConfig config, Workers workers) {
    if (config.isPolicyTest()) {
      throw new InvalidInputException("the policy test trains no agent; run it as an experiment");
    }
    if (config.history() > 0
        && TrainingSettings.SECTION.read(config.settings()).actionNoise() > 0) {
      throw new InvalidInputException(
          "history would show the agent the actuators' noise; set training.action_noise=0");
    }
    this.config = config;
    this.workers = workers;
    Settings settings = config.settings();
    ConfigurationSpace space = config.space();
    Environment environment = config.spaceWithHistory().environment();
    RandomStream random = RandomStream.of(config.seed());
    Agent.Context context =
        new Agent.Context(
            environment.observationSize(),
            environment.actionSize(),
            random.derive("agent"),
            workers);
    agent = config.agent().create(settings, context);
    int innerSteps = 0;
    if (config.maml() && agent instanceof Ppo ppo) {
      MamlSettings meta = MamlSettings.SECTION.read(settings);
      trainer =
          Trainer.maml(
              config.plan(workers),
              new Maml(meta, AdaptationSettings.SECTION.read(settings), ppo, workers));
      innerSteps = meta.innerSteps();
    } else {
      trainer = Trainer.plain(config.plan(workers), agent);
    }

    EvaluationSettings scoring = EvaluationSettings.SECTION.read(settings);
    evaluations = scoring.during();
    // A MAML policy is scored as it is meant to be used: after adapting.
    during =
        new AdaptingEvaluation(
            Evaluation.over(space, scoring, scoring.episodesDuring()), innerSteps, innerSteps);
    atEnd =
        new AdaptingEvaluation(
            Evaluation.over(space, scoring, scoring.episodes()), innerSteps, innerSteps);
    stepByStep = new AdaptingEvaluation(atEnd.plain(), 0, scoring.adapt());
  }

  /** Trains, scores the final policy, and leaves the files in a folder that holds no run yet. */
  public RunResult execute(RunFolder folder, Progress progress) {
    try {
      folder.claim(config.toToml());
      Iteration last = train(folder, progress);
      Policy policy = policy();
      Scores scores = atEnd.score(policy, workers, Progress.silent()).get(0);
      try (CsvWriter returns = CsvWriter.create(folder.returns())) {
        ScoresCsv.write(scores, returns);
      }
      if (stepByStep.last() > 0) {
        try (CsvWriter csv = CsvWriter.create(folder.adaptation())) {
          ScoresCsv.write(stepByStep.score(policy, workers, Progress.silent()), csv);
        }
      }
      folder.writeWhole(folder.policy(), PolicyFile.toBytes(policy, config.space().environment()));
      boolean onlyPretrained = last.diagnostics().getOrDefault("pretraining", 0.0) == 1;
      return new RunResult(folder, policy, scores, last.number(), last.steps(), onlyPretrained);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Policy policy() {
    return agent
        .policy()
        .withHistory(config.history())
        .withAdaptation(config.settings().filter(key -> key.startsWith("adaptation.")));
  }

  private Iteration train(RunFolder folder, Progress progress) throws IOException {
    List<String> names = config.space().names();
    try (RunLog log = new RunLog(folder, names);
        CsvWriter scores = CsvWriter.create(folder.evaluation())) {
      scores.row("progress", "iteration", "steps", names, "mean_return");
      int evaluated = 0;
      Iteration iteration;
      do {
        iteration = nextOrSave(folder);
        log.add(iteration);
        while (evaluated < evaluations && trainer.progress() >= (evaluated + 1.0) / evaluations) {
          double mark = (double) ++evaluated / evaluations;
          for (Scores.Score score :
              during.score(policy(), workers, Progress.silent()).get(0).scores()) {
            scores.row(
                mark, iteration.number(), iteration.steps(), score.configuration(), score.mean());
          }
          scores.flush();
        }
        double mean = iteration.meanReturn();
        progress.update(trainer.progress(), Double.isNaN(mean) ? "" : "return " + Math.round(mean));
      } while (trainer.hasNext());
      return iteration;
    }
  }

  private Iteration nextOrSave(RunFolder folder) throws IOException {
    Policy good = policy();
    try {
      Iteration iteration = trainer.next();
      agent.policy().requireFinite();
      return iteration;
    } catch (DivergedException e) {
      Environment environment = config.space().environment();
      folder.writeWhole(folder.lastGoodPolicy(), PolicyFile.toBytes(good, environment));
      throw new DivergedException(
          "training diverged: "
              + e.getMessage()
              + "; the last good policy is "
              + folder.lastGoodPolicy());
    }
  }
}
