"""Each syntax in which a table is read or written."""
