"""From a grid of cells, however they are laid out, to a table."""
