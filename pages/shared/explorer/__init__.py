"""A lesson's page: the explorer, and the reading under it."""
