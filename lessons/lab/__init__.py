"""The data lab: reading tables, analyses and case studies."""
