package org.guideddr.training;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.guideddr.agent.Agent;
import org.guideddr.agent.Segment;
import org.guideddr.env.Episode;
import org.guideddr.numeric.RandomStream;
import org.guideddr.sampler.Sampler;

/** Turns a sampler's draws into an iteration's experience: whole episodes, or fixed segments. */
final class Collector {
  /**
   * What an iteration gathered.
   *
   * @param segments the thesis's D: every step that may be trained on
   * @param started the configurations whose first episode began
   * @param finished the trials whose last episode ended, in the order of their draws
   */
  record Experience(List<Segment> segments, List<double[]> started, List<Trial<?>> finished) {}

  private final Trainer.Plan plan;
  private final TrainingSettings settings;
  private final Player player;
  private final Lanes lanes;
  private final Deque<Waiting> waiting = new ArrayDeque<>();
  private final List<Trial<?>> open = new ArrayList<>();
  private final Set<Episode> twins = new HashSet<>();
  private List<Episode> underWay = List.of();

  private record Waiting(Trial<?> trial, Rollout rollout) {}

  Collector(Trainer.Plan plan) {
    this.plan = plan;
    settings = plan.settings();
    player = plan.player(plan.workers());
    lanes = new Lanes(plan.space().environment(), settings.lanes(), settings.actionNoise());
  }

  Experience collect(Sampler<?> sampler, Agent agent, RandomStream random) {
    List<Segment> segments = new ArrayList<>(underWay.stream().map(Segment::whole).toList());
    Queue queue = new Queue(sampler, agent.learnsEachStep(), random);
    boolean whole = settings.segment() == 0;
    if (whole && !agent.learnsEachStep()) {
      List<Rollout> all = new ArrayList<>();
      queue.forEachRemaining(all::add);
      player.play(all, agent::explorer);
    } else {
      long ticks = whole ? Long.MAX_VALUE : settings.segment();
      lanes.play(
          queue,
          ticks,
          agent.explorer(settings.lanes()),
          episode -> {
            if (!twins.contains(episode)) {
              agent.afterStep(episode);
            }
          });
    }
    // An episode that was under way gives only its new steps.
    segments.replaceAll(old -> new Segment(old.episode(), old.to(), old.episode().length()));
    queue.begun.forEach(episode -> segments.add(Segment.whole(episode)));
    underWay = segments.stream().map(Segment::episode).filter(e -> !e.finished()).toList();

    twins.removeIf(Episode::finished);
    if (!agent.learnsEachStep()) {
      Stream<Trial<?>> played =
          open.stream().filter(t -> t.episodes().stream().allMatch(Episode::finished));
      player.play(played.flatMap(trial -> trial.reference().stream()).toList(), agent::explorer);
    }
    List<Trial<?>> finished = open.stream().filter(Trial::finished).toList();
    open.removeIf(Trial::finished);
    return new Experience(segments, queue.started, finished);
  }

  /** One iteration's rollouts. It asks the sampler once, or for segments as often as needed. */
  private final class Queue implements Iterator<Rollout> {
    private final List<Episode> begun = new ArrayList<>();
    private final List<double[]> started = new ArrayList<>();
    private final Sampler<?> sampler;
    private final RandomStream random;
    private final boolean withTwins;
    private int requests;

    Queue(Sampler<?> sampler, boolean withTwins, RandomStream random) {
      this.withTwins = withTwins;
      this.sampler = sampler;
      this.random = random;
    }

    @Override
    public boolean hasNext() {
      if (waiting.isEmpty() && (requests == 0 || settings.segment() > 0)) {
        for (Trial<?> trial :
            Trial.request(sampler, plan, 1, random.derive("request", requests++))) {
          enqueue(trial);
        }
      }
      return !waiting.isEmpty();
    }

    /** A policy that changes at every step must meet the reference at about the same time. */
    private void enqueue(Trial<?> trial) {
      open.add(trial);
      for (int i = 0; i < trial.rollouts().size(); i++) {
        waiting.add(new Waiting(trial, trial.rollouts().get(i)));
        if (withTwins && !trial.reference().isEmpty()) {
          waiting.add(new Waiting(trial, trial.reference().get(i)));
          twins.add(trial.reference().get(i).episode());
        }
      }
    }

    @Override
    public Rollout next() {
      Waiting next = waiting.remove();
      if (next.rollout().equals(next.trial().rollouts().get(0))) {
        started.add(next.trial().draw().configuration());
      }
      if (!twins.contains(next.rollout().episode())) {
        begun.add(next.rollout().episode());
      }
      return next.rollout();
    }
  }
}
