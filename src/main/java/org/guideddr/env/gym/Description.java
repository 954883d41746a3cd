package org.guideddr.env.gym;

import java.util.List;
import org.guideddr.env.Parameter;
import org.guideddr.env.Range;

/** What a worker first says about its environment. */
record Description(
    int observationSize,
    int actionSize,
    double actionBound,
    List<Range> actionRanges,
    int horizon,
    double successThreshold,
    List<Parameter> parameters) {}
