"""Selection across three categories, and the way back."""
