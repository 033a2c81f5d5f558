"""The probability of a record of two visits, either of which may be missed."""
