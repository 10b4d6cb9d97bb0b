"""Crowds of like players."""
