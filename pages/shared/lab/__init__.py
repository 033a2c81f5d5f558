"""The lab's case studies and analyses."""
