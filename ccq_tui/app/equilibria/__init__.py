"""The Equilibria screen."""
