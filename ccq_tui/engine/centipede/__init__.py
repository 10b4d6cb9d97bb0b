"""The centipede game: theory, the paper's learner, and people."""
