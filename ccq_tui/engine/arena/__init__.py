"""Playing, repeating and evolving a table."""
