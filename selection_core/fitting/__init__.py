"""What the fits share: designs, Newton's method, intervals and tests."""
