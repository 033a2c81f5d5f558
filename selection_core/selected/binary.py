"""Selection on a yes-or-no outcome: prevalence p, and selection chances a = s(1), b = s(0)."""

from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import probability_array
from selection_core.probability import N
from selection_core.selected.selection import Selection, select
from selection_core.validation import require_probabilities


def select_binary(p: N, a: N, b: N) -> Selection[N]:
    """The working of q = ap / (ap + b(1 − p)), with the cases listed first."""
    require_probabilities([p], "a prevalence")
    return select((p, 1 - p), (a, b))


def selected_share_curve(p: ArrayLike, a: float, b: float) -> tuple[Floats, Floats]:
    """Points (p, q) for many prevalences at once, without those at which nobody is selected."""
    require_probabilities((a, b), "a selection probability")
    prevalence = probability_array(p, "prevalence")
    cases = prevalence * float(a)
    normalizer = cases + (1 - prevalence) * float(b)
    defined = normalizer > 0
    return prevalence[defined], cases[defined] / normalizer[defined]
