"""Real cases for the lab: their counts, their fits and their stories."""
