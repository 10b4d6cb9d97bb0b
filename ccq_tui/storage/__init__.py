"""What the user keeps between launches."""
