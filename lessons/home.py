"""The idea of the course, in a few sentences and one picture of the first lesson's town."""

from lessons.shared.town import TOWN_KEY, crossing
from selection_lab.kit import Figure

HEADLINE = "Who gets counted changes what you see."
IDEA = """\
In this town [@p:pct]{.f} of people are ill. A clinic surveys whoever walks in, so [@q:pct]{.q} \
of its sample is. Nobody miscounted, and a bigger sample would not help.

These short lessons show how to allow for who was left out, and when nobody can. You need one \
course in probability, and about five minutes for the first.
"""
TOWN = {"p": "0.10"}  # not the guide's town, or this would answer its first question
PICTURE = Figure("People cross from a town into a sample", crossing, TOWN_KEY)
