"""A logit of participation from two samples, neither of which could fit one alone."""
