"""Widgets, dialogs and plumbing that every screen uses."""
