"""Payoffs that are formulas, tables made by a rule, and answers as a parameter moves."""
