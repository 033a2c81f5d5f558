"""The tempting ways to avoid the sum over unseen values, and what each gives instead of L."""

from dataclasses import dataclass
from math import fsum, log
from typing import Generic

from selection_core.missing.contributions import Contribution, Term
from selection_core.probability import N


@dataclass(frozen=True)
class Shortcuts(Generic[N]):
    """Four mistakes, made on one record."""

    plug_in: tuple[Term[N], Term[N]]  # the one term kept when every gap is set to 0, or to 1
    term_logs: tuple[float | None, ...]  # log(f g) for each term; None where f g = 0
    log_inside: float | None  # Σ log(f g), to set beside log L; None if any term is 0
    omit_g: N  # Σ f
    complete_case: N | None  # f(y); None when the record has a gap, and is discarded


def shortcuts(working: Contribution[N]) -> Shortcuts[N]:
    """Plug in a value, take the log inside, omit g, or keep only complete cases."""
    terms = working.terms
    logs = tuple(log(term.joint) if term.joint > 0 else None for term in terms)
    finite = [value for value in logs if value is not None]
    return Shortcuts(
        plug_in=(terms[0], terms[-1]),
        term_logs=logs,
        log_inside=fsum(finite) if len(finite) == len(terms) else None,
        omit_g=working.seen_probability,
        complete_case=None if working.summed_visits else terms[0].f,
    )
