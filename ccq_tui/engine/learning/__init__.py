"""Agents that teach themselves."""
