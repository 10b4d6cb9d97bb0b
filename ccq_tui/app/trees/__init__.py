"""The Trees screen."""
