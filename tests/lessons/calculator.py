"""Redo a step from its MathML, as a student would, with no help from the kit.

The numbers are typed in as they stand, so 1 / 2×10⁻⁵ is a half times 10⁻⁵.
"""

import re
from html import unescape
from itertools import takewhile
from xml.etree import ElementTree

import mpmath
from latex2mathml.converter import convert

DIGITS = 40
KEYS = {
    **{name: getattr(mpmath, name) for name in ("log", "exp", "sqrt", "mpf", "e")},
    "expit": mpmath.sigmoid,
    "min": min,
    "max": max,
}
TYPED = str.maketrans("−×·⋅[]⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-***()-0123456789")
NUMBER = r"\d+(?:\.\d+)?"
RESULT = re.compile(r"(-?\d+)(?:\.(\d+))?(?:\*10\*\*\((-?\d+)\))?(%?)(?: *\(-?\d+/\d+\))?")
FORMS = {
    "mfrac": "(({})/({}))",
    "msup": "{}**({})",
    "msub": "{}_({})",
    "msubsup": "{}_({})**({})",
}


def equations(html):
    """Each formula in a step, notes included, as one line of text."""
    formulas = re.findall(r"(?:<math.*?</math>(?:<wbr>)?)+", html, re.DOTALL)
    formulas += [convert(unescape(latex)) for latex in re.findall(r"\\\((.*?)\\\)", html)]
    lines = (
        _typed(ElementTree.fromstring(f"<all>{each.replace('<wbr>', '')}</all>"))
        for each in formulas
    )
    return [re.sub(r"^.*:|(?<=\d),(?=\d{3}\b)", "", line) for line in lines]


def _typed(element):
    tag = element.tag.rpartition("}")[2]
    parts = [_typed(child) for child in element]
    text = element.text or ""
    if tag in FORMS:
        return FORMS[tag].format(*parts)
    if tag == "msqrt":
        return f" sqrt({''.join(parts)})"
    if tag == "mspace":
        return " "
    if tag == "mrow" and parts == [", "]:  # LaTeX's 1{,}000
        return ","
    if tag == "mtext" and text.rstrip().endswith(":"):
        return ":"
    if tag == "mtext":  # words with a space at one end label a number; any others are a symbol
        return " " if text != text.strip() else "words"
    if text == ",":
        return ", " if tag == "mo" else ","
    if text.isalpha():
        return f" {text} "
    return re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"**(\g<0>)", text).translate(TYPED) + "".join(parts)


def claims(line):
    """Each side that is followed, through equals signs, by a lone number; and that number."""
    depth, marked = 0, ""
    for character in line:
        depth += (character == "(") - (character == ")")
        marked += f"\n{character}\n" if depth == 0 and character in "=≈≤≥<>≠→" else character
    pieces = [piece.strip() for piece in marked.split("\n")]
    for i in range(0, len(pieces), 2):
        equal = takewhile(lambda j: pieces[j - 1] in "=≈", range(i + 2, len(pieces), 2))
        results = [pieces[j] for j in equal if _is_lone(pieces[j])]
        if pieces[i] and not _is_lone(pieces[i]):
            yield pieces[i], results[0] if results else None


def _is_lone(side):
    return side == "-∞" or RESULT.fullmatch(side)


def is_symbolic(side):
    return any(word not in KEYS for word in re.findall(r"[^\W\d]+|[∑∫]", side))


def units_missed(side, result):
    """By how many units of the result's last digit the calculator differs from it."""
    side = re.sub(r"(?<![\d.])0 log 0\.0+\b", "0", side)  # the step's note says so
    keys = re.sub(rf"log\s*({NUMBER})", r"log(\1)", side.replace("%", "/100"))
    keys = re.sub(r"(?<=[\d)])\s*(?=[a-z(])", "*", keys)
    keys = re.sub(NUMBER, r"mpf('\g<0>')", keys)
    if result == "-∞":
        return 0 if eval(keys, dict(KEYS)) == -mpmath.inf else float("inf")
    whole, part, power, percent = RESULT.fullmatch(result).groups("")
    with mpmath.workdps(DIGITS):
        unit = mpmath.mpf(10) ** (int(power or 0) - len(part) - 2 * len(percent))
        try:
            return float(abs(eval(keys, dict(KEYS)) / unit - int(whole + part)))
        except ZeroDivisionError:
            return float("inf")
