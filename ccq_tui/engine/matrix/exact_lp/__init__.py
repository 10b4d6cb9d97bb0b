"""Exact linear programming over distributions. Floats may suggest a basis; integers decide."""
