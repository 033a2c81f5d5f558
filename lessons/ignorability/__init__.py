"""When the reason for missing data may be ignored."""
