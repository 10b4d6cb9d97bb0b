"""Tables whose payoffs are formulas, with parameters."""
