"""The one screen on which any game is played, and the pictures of tables and trees."""
