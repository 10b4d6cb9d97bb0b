"""Reading and writing trees."""
