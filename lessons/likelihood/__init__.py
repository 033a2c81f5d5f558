"""The likelihood of a selected sample, with Z and without it."""
