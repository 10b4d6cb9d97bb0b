"""The public functions. The command line calls these."""
