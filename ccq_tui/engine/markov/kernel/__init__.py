"""Compiled code. It allocates nothing: Python owns every array, and so all state."""
