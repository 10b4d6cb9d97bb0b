"""The Textual app: a folder for each screen, and what they share."""
