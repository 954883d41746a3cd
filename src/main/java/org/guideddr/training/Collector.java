package org.guideddr.training;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.guideddr.agent.Agent;
import org.guideddr.agent.Segment;
import org.guideddr.core.Workers;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Episode;
import org.guideddr.numeric.RandomStream;
import org.guideddr.sampler.Draw;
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

  private final ConfigurationSpace space;
  private final TrainingSettings settings;
  private final Player player;
  private final Lanes lanes;
  private final Deque<Waiting> waiting = new ArrayDeque<>();
  private final List<Trial<?>> open = new ArrayList<>();
  private List<Episode> underWay = List.of();

  private record Waiting(Trial<?> trial, Rollout rollout) {}

  Collector(ConfigurationSpace space, TrainingSettings settings, Workers workers) {
    this.space = space;
    this.settings = settings;
    player = new Player(space.environment(), settings.lanes(), settings.actionNoise(), workers);
    lanes = new Lanes(space.environment(), settings.lanes(), settings.actionNoise());
  }

  Experience collect(Sampler<?> sampler, Agent agent, RandomStream random) {
    List<Segment> segments = new ArrayList<>(underWay.stream().map(Segment::whole).toList());
    Queue queue = new Queue(sampler, random);
    boolean whole = settings.segment() == 0;
    if (whole && !agent.learnsEachStep()) {
      List<Rollout> all = new ArrayList<>();
      queue.forEachRemaining(all::add);
      player.play(all, agent::explorer);
    } else {
      long ticks = whole ? Long.MAX_VALUE : settings.segment();
      lanes.play(queue, ticks, agent.explorer(settings.lanes()), agent::afterStep);
    }
    // An episode that was under way gives only its new steps.
    segments.replaceAll(old -> new Segment(old.episode(), old.to(), old.episode().length()));
    queue.begun.forEach(episode -> segments.add(Segment.whole(episode)));
    underWay = segments.stream().map(Segment::episode).filter(e -> !e.finished()).toList();

    List<Trial<?>> finished = open.stream().filter(Trial::finished).toList();
    open.removeIf(Trial::finished);
    player.play(finished.stream().flatMap(t -> t.reference().stream()).toList(), agent::explorer);
    return new Experience(segments, queue.started, finished);
  }

  /** One iteration's rollouts. It asks the sampler once, or for segments as often as needed. */
  private final class Queue implements Iterator<Rollout> {
    private final List<Episode> begun = new ArrayList<>();
    private final List<double[]> started = new ArrayList<>();
    private final Sampler<?> sampler;
    private final RandomStream random;
    private int requests;

    Queue(Sampler<?> sampler, RandomStream random) {
      this.sampler = sampler;
      this.random = random;
    }

    @Override
    public boolean hasNext() {
      if (waiting.isEmpty() && (requests == 0 || settings.segment() > 0)) {
        request(sampler, random.derive("request", requests++));
      }
      return !waiting.isEmpty();
    }

    @Override
    public Rollout next() {
      Waiting next = waiting.remove();
      if (next.rollout().equals(next.trial().rollouts().get(0))) {
        started.add(next.trial().draw().configuration());
      }
      begun.add(next.rollout().episode());
      return next.rollout();
    }
  }

  private <T> void request(Sampler<T> sampler, RandomStream random) {
    List<Draw<T>> draws = sampler.proposeIteration(settings.episodes(), random.derive("sampler"));
    if (draws.isEmpty()) {
      throw new IllegalStateException(sampler.getClass().getName() + " proposed no draws");
    }
    for (int i = 0; i < draws.size(); i++) {
      Trial<T> trial = Trial.of(sampler, draws.get(i), space, random.derive("draw", i));
      open.add(trial);
      trial.rollouts().forEach(rollout -> waiting.add(new Waiting(trial, rollout)));
    }
  }
}
