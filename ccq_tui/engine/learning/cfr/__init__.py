"""CFR+ on a tree."""
