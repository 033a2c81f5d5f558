"""Part 3. People choose for themselves: model who takes part."""
