"""Many people at one game: who plays whom, what is stored, and what each may know."""
