"""One sample of the ill and the well, and its likelihood for the town's share."""

from fractions import Fraction

from lessons.likelihood import five, study
from lessons.likelihood.study import ASSUMED, GUESS, SEED, TRUTH, A, B, N
from lessons.shared.town import bar_rows, no_bar
from selection_core import fit_prevalence, sample_likelihood, seeded_uniforms, select_binary, tally
from selection_core.selected.likelihood_curves import prevalence_curve
from selection_core.selected.prevalence import source_share
from selection_lab.kit import Frame, Settings, Step, compare, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value


def _working(a: str, b: str, note: str) -> tuple[Step, Step, Step, Step]:
    return (
        Step(
            "Add",
            rf"\Z{{Z}} = \f{{p}}\,{a} + \f{{(1-p)}}\,{b} = "
            r"\f{@guess} \times \s{@used_a} + \f{@not_guess:2} \times \s{@used_b} = \Z{@Z}",
            note=note,
        ),
        Step(
            "One person",
            rf"\text{{ill: }} \q{{q}} = \f{{p}}\,{a} / \Z{{Z}} = @ill / \Z{{@Z}} = \q{{@q}}",
            r"\text{well: } 1 - \q{q} = @not_q",
        ),
        Step(
            "Sum logs",
            r"\ell = k \log \q{q} + (n-k) \log(1-\q{q}) = @k \log \q{@q} + @rest \log @not_q"
            r" = @height:2",
            note="$k$ of $n$ are ill",
        ),
        Step(
            "Maximize",
            rf"\q{{\hat p}} = k\,{b} / (k\,{b} + (n-k)\,{a}) = \q{{@estimate}}",
            note=r"the peak, where $\q{q} = k/n$ and $\ell = @top:2$",
        ),
    )


KNOWN = _working(r"\s{a}", r"\s{b}", "the share selected, if the candidate were true")
MISTAKEN = _working(r"\s{a'}", r"\s{b'}", r"$\s{a'}, \s{b'}$ are assumed")
DROP = Step(
    "Drop Z",
    r"\wrong{\hat p} = k/n = @k / @n:0 = \wrong{@naive}",
    note=r"the peak of $k \log \f{p} + (n-k) \log \f{(1-p)}$",
)
RULED_OUT = (
    Step("One person", note=r"$\Z{Z} = 0$: this candidate could give no sample at all."),
    Step("Sum logs", note="So it has no likelihood."),
)
FLAT = Step("Maximize", note="A flat curve has no peak, so there is no estimate.")
NO_SAMPLE = tuple(Step(step.name, note="There is no sample.") for step in (*KNOWN, DROP))

PEAKS = (
    "The likelihood peaks at a town [@estimate:pct]{.q} ill, and without $\\Z{Z}$ at "
    "[@naive:pct]{.wrong}. The truth is [@truth:pct]{.f}. "
)
BIASED = PEAKS + "More people narrow both curves, but only the solid one closes in on the truth."
MISLED = PEAKS + "The wrong $\\s{a/b}$ fits just as well, but more people lead it to @limit:pct."
BARELY_MISLED = PEAKS + "The assumed $\\s{a/b}$ is wrong, but here it shifts the peak very little."
EQUAL = PEAKS + "With equal chances $\\Z{Z}$ is the same at every $p$, so dropping it does no harm."
ALL_ALIKE = PEAKS + "The town holds only one kind of person, so selection has nothing to tilt."

ABSENT: dict[str, Value] = dict.fromkeys(("k", "estimate", "naive", "height", "top"))


def frame(at: Settings) -> Frame:
    n, truth, guess = int(at[N]), at[TRUTH], at[GUESS]
    town = select_binary(truth, at[A], at[B])
    tables: dict[str, Dataset] = {"truth": {"value": [truth]}}
    if town.normalizer == 0:
        tables["notice"] = study.notice("No sample")
        tables |= dict.fromkeys(("sample", "expected", "fitted"), no_bar("no sample"))
        return Frame(ABSENT, NO_SAMPLE, study.NOBODY, tables)

    law, uniforms = list(map(float, town.selected)), seeded_uniforms(at[SEED], n)
    k, rest = tally(law, uniforms).tolist()
    a, b = study.assumed_chances(at)
    tried = select_binary(guess, a, b)
    naive, naive_curve = fit_prevalence(k, n)["prevalence"], prevalence_curve(k, n)
    numbers = ABSENT | {"k": k, "rest": rest, "naive": naive.value, "top": naive_curve.top}
    numbers |= {"used_a": a, "used_b": b, "not_guess": tried.source[1]}
    numbers |= {"ill": tried.weights[0], "Z": tried.normalizer}
    tables["sample"] = bar_rows((k / n, rest / n), f"{k:,} of {n:,} ill")
    style = "pct" if n < 1000 else "percent"  # a narrow interval needs the decimal
    tables["naive_curve"] = study.curve_rows(naive_curve)
    tables["naive_fit"] = study.fit_rows("Without Z", naive, style)
    add, unit, total, maximize = KNOWN if at[ASSUMED] == 1 else MISTAKEN

    if tried.normalizer == 0:
        unit, total = RULED_OUT
        tables["expected"] = no_bar("selects nobody")
    else:
        q, not_q = tried.selected
        if k == q == 0 or rest == not_q == 0:
            total = Step(total.name, *total.equations, note=r"$0 \log 0$ counts as 0")
        height = sample_likelihood(q, k, n).log
        numbers |= {"q": q, "not_q": not_q, "height": height}
        tables["candidate"] = study.candidate_rows(guess, height - naive_curve.top)
        tables["expected"] = _expects(q)

    if 0 in (a, b):
        tables["curve"] = {"value": [0, 1], "height": [0, 0]}
        tables["fitted"] = no_bar("there is none")
        tables["flat"] = study.notice("With Z: flat, so no estimate")
        return Frame(numbers, (add, unit, total, FLAT, DROP), study.ONE_KIND, tables)

    fit = fit_prevalence(k, n, float(a), float(b))
    fitted = fit["selected_share"].value
    assert fitted is not None
    limit = source_share(town.selected[0], a, b)
    numbers |= {"estimate": fit["prevalence"].value, "limit": limit}
    tables["curve"] = study.curve_rows(prevalence_curve(k, n, float(a), float(b)))
    tables["fit"] = study.fit_rows("With Z", fit["prevalence"], style)
    tables["fitted"] = _expects(fitted)
    if truth in (0, 1):
        sentence = ALL_ALIKE
    elif at[ASSUMED] != 1:
        sentence = MISLED if compare(limit, truth, "pct") else BARELY_MISLED
    else:
        sentence = EQUAL if a == b else BIASED
    if n == five.PEOPLE:
        more_numbers, more_tables = five.likelihoods(law, uniforms, guess, a, b)
        numbers, tables = numbers | more_numbers, tables | more_tables
    return Frame(numbers, (add, unit, total, maximize, DROP), sentence, tables)


def _expects(ill: Fraction | float) -> Dataset:
    return bar_rows((ill, 1 - ill), f"expects {show(ill, 'pct')} ill")
