package org.guideddr.experiment;

/**
 * What some work came to: a {@link RunResult}, a {@link SearchResult}, an {@link ExperimentResult},
 * or only a {@link RunFolder} if there was nothing left to do or nothing to tell.
 */
public sealed interface Finished permits RunResult, SearchResult, ExperimentResult, RunFolder {}
