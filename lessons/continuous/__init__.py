"""A missing value that could be any number."""
