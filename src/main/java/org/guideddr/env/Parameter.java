package org.guideddr.env;

/**
 * A named number of a simulator that may be fixed or randomized.
 *
 * @param nominal the value in force unless the user gives another
 * @param allowed the values at which the simulator is sound; others are refused
 */
public record Parameter(String name, double nominal, Range allowed, String description) {}
