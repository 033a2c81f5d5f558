"""Counts that are seen only when they are not zero."""
