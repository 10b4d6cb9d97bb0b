"""Games in normal form, and their exact solutions."""
