"""Game trees: reading them, solving them exactly, learning them and playing them."""
