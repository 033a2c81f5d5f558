"""Selection on a yes-or-no outcome."""
