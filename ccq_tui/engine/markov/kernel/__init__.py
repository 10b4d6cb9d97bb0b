"""The compiled solvers of stage games."""
