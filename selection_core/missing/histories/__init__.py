"""Fitting yes-or-no outcomes with gaps."""
