"""The mathematics. Nothing here prints, draws or keeps global random state."""
