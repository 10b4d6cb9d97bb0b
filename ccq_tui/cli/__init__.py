"""The command line: a file for each command, which loads the engine only when it runs."""
