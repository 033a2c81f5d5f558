"""What self-selection does to the measured benefit of a program."""
