r"""The arithmetic on one side of an equation, such as `@k \log @q`, as a function of its slots."""

import math
import operator
import re
from collections.abc import Callable, Mapping

from selection_lab.kit.notation import SLOT, without_color

Formula = Callable[[Mapping[str, float]], float]

# Spaces, and words such as "ill: " that label a number.
IGNORED = re.compile(r"\\[,;]|\\(?:left|right)\b|\\text\{(?: [^}]*|[^}]* )\}")
TOKEN = re.compile(rf"{SLOT.pattern}|\d+(?:\.\d+)?|\\operatorname\{{\w+\}}|\\[a-z]+|\S")
BRACKETS = {"(": ")", "[": "]", "{": "}"}
SUMS = {"+": operator.add, "-": operator.sub}
PRODUCTS = {r"\times": operator.mul, r"\cdot": operator.mul, "/": operator.truediv}
FUNCTIONS: dict[str, Callable[[float], float]] = {
    r"\log": math.log,
    r"\exp": math.exp,
    r"\sqrt": math.sqrt,
    r"\operatorname{expit}": lambda t: 1 / (1 + math.exp(-t)),
}
EXTREMES: dict[str, Callable[[float, float], float]] = {r"\min": min, r"\max": max}
ENDS = {"", ",", *BRACKETS.values(), *SUMS}


class NotArithmeticError(Exception):
    """The side holds a symbol, so there is nothing to put into a calculator."""


def formula_of(latex: str) -> Formula:
    plain = IGNORED.sub(" ", without_color(latex)).replace(r"{\cdot}", r"\cdot ")
    reader = _Reader([token[0] for token in TOKEN.finditer(plain)])
    return reader.until("")


class _Reader:
    """Recursive descent, from the loosest operation to the tightest."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = ["", *reversed(tokens)]

    def until(self, end: str) -> Formula:
        formula = self.product()
        while self.tokens[-1] in SUMS:
            formula = _joined(SUMS[self.tokens.pop()], formula, self.product())
        self.expect(end)
        return formula

    def product(self) -> Formula:
        formula = self.power()
        while self.tokens[-1] not in ENDS:
            sign = self.tokens.pop() if self.tokens[-1] in PRODUCTS else r"\times"
            formula = _joined(PRODUCTS[sign], formula, self.power())
        return formula

    def power(self) -> Formula:
        base = self.atom()
        if self.tokens[-1] != "^":
            return base
        self.tokens.pop()
        return _joined(math.pow, base, self.atom())

    def atom(self) -> Formula:
        token = self.tokens.pop()
        if token.startswith("@"):
            return operator.itemgetter(token[1:])
        if token == "e" or token[:1].isdigit():
            constant = math.e if token == "e" else float(token)
            return lambda _: constant
        if token in BRACKETS:
            return self.until(BRACKETS[token])
        if token == "-":
            return _applied(operator.neg, self.power())
        if token in FUNCTIONS:
            return _applied(FUNCTIONS[token], self.atom())
        if token == r"\frac":
            return _joined(operator.truediv, self.atom(), self.atom())
        if token in EXTREMES:
            self.expect("(")
            return _joined(EXTREMES[token], self.until(","), self.until(")"))
        raise NotArithmeticError(token)

    def expect(self, token: str) -> None:
        if self.tokens.pop() != token:
            raise NotArithmeticError(token)


def _applied(function: Callable[[float], float], argument: Formula) -> Formula:
    return lambda slots: function(argument(slots))


def _joined(operation: Callable[[float, float], float], left: Formula, right: Formula) -> Formula:
    return lambda slots: operation(left(slots), right(slots))
