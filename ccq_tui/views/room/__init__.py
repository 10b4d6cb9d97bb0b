"""A room as a phone and the projector show it."""
