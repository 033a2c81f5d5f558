"""What every lesson is made of. docs/architecture.md shows how the pieces fit."""

from lessons.kit.frame import Frame, Step
from lessons.kit.numbers import show
from lessons.kit.parameters import Cells, Choice, Seed, Settings, Slider, probability
from lessons.kit.view import Figure, Panel, Preset, View

__all__ = [
    "Cells",
    "Choice",
    "Figure",
    "Frame",
    "Panel",
    "Preset",
    "Seed",
    "Settings",
    "Slider",
    "Step",
    "View",
    "probability",
    "show",
]
