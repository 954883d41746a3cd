package org.guideddr.benchmark;

import java.nio.file.Path;
import java.util.Arrays;
import org.guideddr.GuidedDr;
import org.guideddr.experiment.RunSpec;

/** For src/bench/run: trains on the lander as a user's program would. Takes OUT KEY=VALUE... */
public final class LibraryCall {
  private LibraryCall() {}

  public static void main(String[] args) {
    RunSpec spec = RunSpec.on("lunar-lander-thesis").set(Arrays.copyOfRange(args, 1, args.length));
    new GuidedDr().train(spec, Path.of(args[0]));
  }
}
