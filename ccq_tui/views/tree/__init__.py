"""Game trees, their answers and their play, as pictures and in words."""
