"""Unknown selection: what a sample cannot tell, and what further knowledge adds."""
