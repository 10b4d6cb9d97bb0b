"""The Arena in words and pictures."""
