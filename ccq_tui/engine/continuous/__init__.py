"""Games whose choices are real numbers."""
