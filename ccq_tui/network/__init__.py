"""A room on the local network: its server, its page, and a client."""
