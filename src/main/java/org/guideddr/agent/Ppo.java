package org.guideddr.agent;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.guideddr.agent.Batch.Minibatch;
import org.guideddr.agent.PpoSettings.BaselineKind;
import org.guideddr.agent.PpoSettings.Standardize;
import org.guideddr.core.DivergedException;
import org.guideddr.core.State;
import org.guideddr.nn.Mlp;
import org.guideddr.nn.Trainable;
import org.guideddr.numeric.RandomStream;
import org.guideddr.numeric.Vectors;
import org.jspecify.annotations.Nullable;

/** Proximal Policy Optimization with a clipped objective. See {@code spec/ppo.md}. */
public final class Ppo implements Agent {
  private final PpoSettings settings;
  private final RandomStream random;
  private final Mlp network;
  private final Trainable theta;
  private final @Nullable Critic critic;
  private final ClippedSurrogate surrogate;
  private final Assessor assessor;
  private final RunningMoments observed;
  private final Averages diagnostics =
      new Averages("policy_loss", "approx_kl", "clip_fraction", "entropy", "explained_variance");
  private long updates;

  public Ppo(PpoSettings settings, Context context) {
    this.settings = settings;
    this.random = context.random();
    int inputs = context.observationSize();
    // PPO, line 1: start with a policy that is nearly the same Gaussian in every state.
    network = new Mlp(inputs, settings.hidden(), context.actionSize(), settings.activation());
    float[] initial = new float[network.parameterCount() + context.actionSize()];
    settings.initializer().fill(network, initial, settings.outputGain(), random.derive("policy"));
    Arrays.fill(
        initial, network.parameterCount(), initial.length, (float) settings.initialLogStd());
    theta = new Trainable(initial, settings.adamEpsilon());
    critic = settings.baseline() == BaselineKind.CRITIC ? new Critic(settings, context) : null;
    surrogate = new ClippedSurrogate(network, settings.clip(), context.workers());
    assessor = new Assessor(settings);
    observed = new RunningMoments(inputs);
  }

  @Override
  public Policy policy() {
    float[] snapshot = theta.parameters().clone();
    return new Policy(network, snapshot, Policy.Output.CLIP, observed.normalizer());
  }

  @Override
  public Actor explorer(int capacity) {
    // PPO, lines 2-3: an iteration's actions are all sampled from one frozen policy.
    return policy().actor(capacity, true);
  }

  @Override
  public void assess(List<Segment> experience) {
    Normalizer normalizer = observed.normalizer();
    Critic values = critic;
    // PPO, line 4: estimate each step's advantage over the baseline.
    double explained =
        assessor.assess(experience, values == null ? null : s -> values.values(s, normalizer));
    diagnostics.add("explained_variance", explained);
  }

  @Override
  public void update(List<Segment> experience, double progress) {
    Batch batch = new Batch(experience, observed.normalizer(), settings.weighEpisodesEqually());
    surrogate.anchor(theta.parameters(), batch);
    double left = settings.anneal() ? 1 - progress : 1;
    int size = settings.minibatch() == 0 ? batch.size : settings.minibatch();
    RandomStream order = random.derive("minibatches", updates++);
    int[] rows = batch.rows();
    // PPO, lines 5-6: go through the batch several times, in shuffled minibatches.
    for (int epoch = 0; epoch < settings.epochs(); epoch++) {
      order.shuffle(rows);
      for (int from = 0; from < batch.size; from += size) {
        int[] chosen = Arrays.copyOfRange(rows, from, Math.min(batch.size, from + size));
        step(batch.select(chosen, settings.standardize() == Standardize.MINIBATCH), left);
      }
    }
    // Only now may the normalizer move: the ratios above need the one that the actor used.
    if (settings.normalizeObservations()) {
      experience.forEach(s -> observed.add(s.episode().observations(), s.from(), s.to()));
    }
  }

  private void step(Minibatch samples, double left) {
    double rate = settings.learningRate() * left;
    ClippedSurrogate.Result result =
        surrogate.evaluate(theta.parameters(), samples, settings.entropyWeight() * left);
    float[] policyGradient = result.gradient();
    // PPO, line 9: add the critic's squared error.
    float[] valueGradient =
        critic == null ? new float[0] : critic.gradient(samples, settings.valueWeight());
    // PPO, line 10: shorten the whole gradient if it is too long, and take one Adam step.
    double norm =
        Math.sqrt(Vectors.squaredNorm(policyGradient) + Vectors.squaredNorm(valueGradient));
    if (!Double.isFinite(norm)) {
      throw new DivergedException("PPO's gradient is not finite; try a lower ppo.learning_rate");
    }
    if (settings.maxGradientNorm() > 0 && norm > settings.maxGradientNorm()) {
      Vectors.scale(policyGradient, (float) (settings.maxGradientNorm() / norm));
      Vectors.scale(valueGradient, (float) (settings.maxGradientNorm() / norm));
    }
    theta.descend(policyGradient, rate);
    if (critic != null) {
      critic.weights().descend(valueGradient, rate);
    }
    diagnostics.add("policy_loss", result.loss());
    diagnostics.add("approx_kl", result.approximateKl());
    diagnostics.add("clip_fraction", result.clipFraction());
    diagnostics.add("entropy", result.entropy());
  }

  @Override
  public Map<String, Double> diagnostics() {
    return diagnostics.drain();
  }

  @Override
  public void persist(State state) {
    state.keep("theta", theta);
    if (critic != null) {
      state.keep("critic", critic.weights());
    }
    state.keep("assessor", assessor);
    state.keep("observed", observed);
    updates = state.keep("updates", updates);
  }
}
