"""Questions on a page, and a student's progress."""
