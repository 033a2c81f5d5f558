"""Fitting normal outcomes with dropout."""
