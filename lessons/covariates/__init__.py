"""Selection when the outcome, and the chance of being selected, depend on a covariate."""
