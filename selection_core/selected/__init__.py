"""Part 1. Those left out leave no trace: multiply, add, divide. Read `selection.py` first."""
