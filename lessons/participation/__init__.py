"""Who joins a program that is open to all."""
