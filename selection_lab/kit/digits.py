"""Enough digits that a step, redone with the numbers shown, hits its result within one unit.

An operand gets a slot of its own, such as `Z__3fa9c1`, so that it can show more digits in one
calculation than it does elsewhere.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2s

from selection_lab.kit.arithmetic import Formula, NotArithmeticError, formula_of
from selection_lab.kit.frame import Step
from selection_lab.kit.notation import SLOT, without_color
from selection_lab.kit.numbers import Value, as_shown, to_places

MOST_DIGITS = 7  # significant ones in an operand; past that, the result gives up digits
ONE_UNIT = 1 + 1e-7  # with room for a float's own error

OWN = re.compile(r"__[0-9a-f]{6}\b")
RELATION = re.compile(r" = |\\(?:[lgn]eq?|to)\b|[<>]")
PIECE = re.compile(rf"{RELATION.pattern}|\\.|.", re.DOTALL)
RESULT = re.compile(rf"[ {{]*{SLOT.pattern}[ }}]*(?:\\; *@\w+:exact|\\text\{{[^}}]*\}})?")
# Where 2×10⁻⁵ needs brackets: as a divisor, in a logarithm, or under a power.
TIGHT = re.compile(rf"(?:/|\\log)[ {{]*{SLOT.pattern}|{SLOT.pattern}\}}*\^")


@dataclass(frozen=True)
class Calculation:
    """A side of an equation that holds only numbers, and the slot that it is said to equal."""

    formula: Formula
    operands: Mapping[str, str]  # each slot as it was written, and the slot of its own
    tight: frozenset[str]
    result: str

    def miss(self, operands: Mapping[str, float], target: float) -> float:
        try:
            return abs(self.formula(operands) - target)
        except (ArithmeticError, ValueError):  # such as an operand that was rounded to 0
            return math.inf

    def hits(self, texts: Mapping[str, str]) -> bool:
        target, places = as_shown(texts[self.result])
        shown = {slot: as_shown(texts[slot])[0] for slot in self.operands}
        return self.miss(shown, target) <= ONE_UNIT * 10.0**-places


def with_own_slots(step: Step) -> Step:
    """The step as it is typeset."""
    return Step(step.name, *_read(step.equations)[0], note=step.note)


def as_written(slot: str) -> str:
    """The slot that an operand's own slot stands for."""
    return OWN.sub("", slot)


def checkable(
    steps: Iterable[Step], text: Callable[[str], str], value: Callable[[str], Value]
) -> dict[str, str]:
    """The text of each operand's own slot, and of any result that had to give up digits.

    `text` gives a slot's usual text, and `value` the number of a name.
    """
    slots: dict[str, str] = {}
    for step in steps:
        for calculation in _read(step.equations)[1]:
            result = calculation.result
            texts = {slot: text(slot) for slot in calculation.operands}
            texts[result] = slots.get(result) or text(result)
            if not calculation.hits(texts):
                _mend(calculation, texts, {slot: value(slot.partition(":")[0]) for slot in texts})
                if texts[result] != text(result):
                    slots[result] = texts[result]
            for slot, own in calculation.operands.items():
                is_bracketed = slot in calculation.tight and "×" in texts[slot]
                slots[own] = f"({texts[slot]})" if is_bracketed else texts[slot]
    return slots


def _mend(calculation: Calculation, texts: dict[str, str], values: Mapping[str, Value]) -> None:
    """Give a digit to the operand whose rounding does most harm, until the result is hit."""
    numbers = {slot: each for slot, each in values.items() if not isinstance(each, str | None)}
    true = {slot: float(each) for slot, each in numbers.items()}
    result = calculation.result
    if len(true) < len(values) or not all(map(math.isfinite, true.values())):
        return
    if calculation.miss(true, true[result]) > 1e-6 * max(1, abs(true[result])):
        return  # the equation is false, and dropping digits would hide that
    unrounded = calculation.formula(true)

    def harm(slot: str) -> float:
        return calculation.miss({**true, slot: as_shown(texts[slot])[0]}, unrounded)

    harms = {slot: harm(slot) for slot in calculation.operands}
    most = {slot: _most_places(true[slot], texts[slot]) for slot in harms}
    usual = dict(texts)
    while not calculation.hits(texts):
        worst = max(harms, key=harms.__getitem__)
        places = as_shown(texts[worst])[1]
        if harms[worst] and places < most[worst]:
            texts[worst] = to_places(numbers[worst], places + 1, like=texts[worst])
            harms[worst] = harm(worst)
            continue
        shorter = to_places(numbers[result], as_shown(texts[result])[1] - 1, like=texts[result])
        if as_shown(shorter)[1] >= as_shown(texts[result])[1]:
            return
        texts |= {**usual, result: shorter}
        harms = {slot: harm(slot) for slot in harms}


def _most_places(number: float, usual: str) -> int:
    leading = math.floor(math.log10(abs(number))) if number else 0
    return max(MOST_DIGITS - 1 - leading, as_shown(usual)[1] + 1)


@lru_cache(maxsize=4096)
def _read(equations: tuple[str, ...]) -> tuple[list[str], list[Calculation]]:
    """The equations with their operands' own slots, and the calculations in them."""
    rewritten, calculations = [], []
    for equation in equations:
        pieces, result = [], None
        for piece in reversed([*_sides_and_relations(equation)]):
            if lone := RESULT.fullmatch(without_color(piece)):
                result = lone[1]
            elif piece != " = " and RELATION.fullmatch(piece):
                result = None
            elif result and (calculation := _calculation(piece, result)):
                calculations.append(calculation)
                pieces.append(_renamed(piece, calculation.operands))
                continue
            pieces.append(piece)
        rewritten.append("".join(reversed(pieces)))
    return rewritten, calculations


def _calculation(side: str, result: str) -> Calculation | None:
    try:
        formula = formula_of(side)
    except NotArithmeticError:
        return None
    tag = blake2s(f"{side} = {result}".encode(), digest_size=3).hexdigest()
    operands = {slot: re.sub(r"^\w+", rf"\g<0>__{tag}", slot) for slot in SLOT.findall(side)}
    tight = frozenset(after or before for after, before in TIGHT.findall(without_color(side)))
    return Calculation(formula, operands, tight, result) if operands else None


def _renamed(side: str, names: Mapping[str, str]) -> str:
    return SLOT.sub(lambda slot: f"@{names[slot[1]]}", side)


def _sides_and_relations(equation: str) -> Iterator[str]:
    """Cut around each relation that is outside brackets."""
    depth, side = 0, ""
    for piece in PIECE.findall(equation):
        depth += (piece in ("{", "(", "[")) - (piece in ("}", ")", "]"))
        if depth == 0 and RELATION.fullmatch(piece):
            yield from (side, piece)
            side = ""
        else:
            side += piece
    yield side
