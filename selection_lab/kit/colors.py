"""One color for each idea, in formulas and charts alike.

Each is a CSS variable, so a chart follows the theme without being drawn again.
"""

import re

PALETTE = {  # name: (light, dark)
    "f": ("#1a5fb4", "#7db4ff"),
    "s": ("#a35200", "#ffb454"),
    "g": ("#a82a78", "#ff92d0"),
    "Z": ("#6741c2", "#c0a6ff"),
    "q": ("#00705a", "#4fdcb6"),
    "wrong": ("#bf2c22", "#ff8f84"),
    "ink": ("#1b2230", "#eceff4"),
    "muted": ("#535c6b", "#aab3c2"),
    "faint": ("#d5d9e0", "#394150"),
    "card": ("#f4f5f7", "#1a1f2a"),
    "paper": ("#ffffff", "#10141c"),
}

SOURCE = "var(--f)"  # the law f before selection; the truth
SELECTION = "var(--s)"  # the chance s of being selected, and the weights that it makes
RESPONSE = "var(--g)"  # the chance g of a response history
TOTAL = "var(--Z)"  # the normalizer Z
RESULT = "var(--q)"  # what the steps arrive at: the selected law, L, a correct fit
WRONG = "var(--wrong)"  # a mistake or a naive fit; dash it too
INK = "var(--ink)"
MUTED = "var(--muted)"
FAINT = "var(--faint)"
PAPER = "var(--paper)"


def stylesheet() -> str:
    """Define the variables for each theme, and a class of the same name for colored text."""
    light, dark = ("".join(f"--{n}:{pair[i]};" for n, pair in PALETTE.items()) for i in (0, 1))
    return (
        f":root{{{light}}}:root[data-theme=dark]{{{dark}color-scheme:dark}}"
        f"@media (prefers-color-scheme:dark){{:root:not([data-theme]){{{dark}color-scheme:dark}}}}"
        + "".join(f".{name}{{color:var(--{name})}}" for name in PALETTE)
    )


def on_paper(text: str) -> str:
    """Replace each variable by its light color, for files that leave the app."""
    return re.sub(r"var\(--(\w+)\)", lambda variable: PALETTE[variable[1]][0], text)
