"""The centipede's bandits."""
