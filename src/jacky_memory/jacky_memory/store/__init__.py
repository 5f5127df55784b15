"""What memory keeps, and the SQLite file that it is kept in."""
