"""Learning dynamics on a table."""
