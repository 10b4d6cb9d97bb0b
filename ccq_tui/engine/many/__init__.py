"""Tables of three or more players."""
