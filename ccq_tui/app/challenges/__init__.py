"""The Challenges screen, and the steps of a challenge."""
