"""The papers' experiments, a file for each. Published figures are compared with, never used."""
