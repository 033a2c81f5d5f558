"""Records of many visits: their terms, the recursion, a sample, and four checks."""
