"""What every lesson is made of. docs/architecture.md shows how the pieces fit."""

from selection_lab.kit.frame import Frame, Step
from selection_lab.kit.numbers import compare, show
from selection_lab.kit.parameters import Cells, Choice, Seed, Settings, Slider, probability
from selection_lab.kit.view import Drag, Figure, Panel, Pick, Preset, View

__all__ = [
    "Cells",
    "Choice",
    "Drag",
    "Figure",
    "Frame",
    "Panel",
    "Pick",
    "Preset",
    "Seed",
    "Settings",
    "Slider",
    "Step",
    "View",
    "compare",
    "probability",
    "show",
]
