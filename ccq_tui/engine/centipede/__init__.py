"""The centipede, its solutions and how people played it."""
