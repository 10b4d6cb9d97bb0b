"""Hosting a room, and playing in one."""
