"""Two-player payoff tables, solved in exact arithmetic."""
