"""A family is one question asked with many sets of friendly numbers.

Links to variants are shared. Changing a family's id or its draws changes where they lead.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from hashlib import blake2s
from typing import Any

from selection_lab.quiz.question import ChoiceQuestion, NumericQuestion, exact

AnyQuestion = NumericQuestion | ChoiceQuestion
Writer = Callable[..., AnyQuestion | None]

ATTEMPTS = 500


class Draw:
    """An argument's value in variant 0, and the values that other variants draw from.

    Decimals arrive as exact Fractions, also inside a tuple of values that belong together.
    """

    def __init__(self, first: Any, among: Iterable[Any]) -> None:
        self.first, *self.among = _exactly((first, *among))


def grid(low: float, high: float, step: float) -> list[Fraction]:
    """From `low` to `high` inclusive."""
    count = (exact(high) - exact(low)) // exact(step)
    return [exact(low) + i * exact(step) for i in range(count + 1)]


@dataclass(frozen=True, eq=False)
class Family:
    id: str  # in links; it starts with the lesson's slug
    title: str  # plain text that does not give the answer away
    write: Writer
    draws: Mapping[str, Draw]

    def draw(self, variant: int) -> tuple[dict[str, Any], AnyQuestion]:
        """A variant's values and its question: the first of its draws that makes a fair one."""
        for attempt in range(ATTEMPTS if variant else 1):
            values = {
                name: draw.among[scramble(self.id, variant, attempt, name) % len(draw.among)]
                if variant
                else draw.first
                for name, draw in self.draws.items()
            }
            question = self.write(**values)
            if question and (isinstance(question, ChoiceQuestion) or question.is_fair):
                return values, question
        raise ValueError(
            f"{self.id} has no fair variant {variant}: its key is too small, "
            "or a mistake is too near the key or another mistake."
        )


def family(id: str, title: str, /, **draws: Draw) -> Callable[[Writer], Family]:
    """Make a family of a function of its draws, which returns None for a draw that will not do."""
    return lambda write: Family(id, title, write, draws)


def scramble(*parts: str | int) -> int:
    """A random-looking number that, unlike `random` and `hash`, no Python version will change."""
    return int.from_bytes(blake2s("/".join(map(str, parts)).encode(), digest_size=8).digest())


def _exactly(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Whole numbers stay ints, unless they stand among decimals."""
    decimals = any(isinstance(value, float | Fraction) for value in values)

    def convert(value: Any) -> Any:
        if isinstance(value, tuple):
            return _exactly(value)
        return exact(value) if decimals and isinstance(value, int | float) else value

    return tuple(map(convert, values))
