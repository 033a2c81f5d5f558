"""Building, sharing and playing a lecture."""
