"""The machinery that turns lessons into a course. It knows no lesson of its own."""
