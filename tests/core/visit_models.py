"""Models of missed visits, and the definition of L written out plainly to test them against."""

from fractions import Fraction as F
from itertools import product

from hypothesis import strategies as st

from selection_core.missing.visits import VisitModel


def percents(*values):
    return tuple(F(value, 100) for value in values)


TUTORIAL = VisitModel(
    F(3, 5), percents(40, 40), percents(50, 80), percents(60, 90), percents(20, 40)
)
NO_TIES = VisitModel(
    F(59, 100),
    m=percents(23, 71),
    a=percents(47, 83),
    b=(percents(61, 89), percents(37, 97)),
    c=percents(19, 43),
)


def models(chances):
    pairs = st.tuples(chances, chances)
    return st.builds(VisitModel, chances, pairs, pairs, pairs | st.tuples(pairs, pairs), pairs)


inner_chances = st.integers(1, 99).map(lambda percent: F(percent, 100))
any_chances = st.sampled_from([F(0), F(1)]) | inner_chances
inner_models, any_models = models(inner_chances), models(any_chances)
records = st.text("01?", min_size=1, max_size=6)


def rounded(model):
    b = [[float(p) for p in pair] for pair in model.nested_b]
    m, a, c = ([float(p) for p in pair] for pair in (model.m, model.a, model.c))
    return VisitModel(float(model.p1), m, a, b, c)


def f(model, y):
    chance = 1
    for t, value in enumerate(y):
        p = model.m[y[t - 1]] if t else model.p1
        chance *= p if value else 1 - p
    return chance


def g(model, r, y):
    chance = 1
    for t, seen in enumerate(r):
        if t == 0:
            p = model.a[y[0]]
        elif not r[t - 1]:
            p = model.c[y[t]]
        elif isinstance(model.b[0], tuple):
            p = model.b[y[t - 1]][y[t]]
        else:
            p = model.b[y[t]]
        chance *= p if seen else 1 - p
    return chance


def brute_terms(model, record):
    r = [symbol != "?" for symbol in record]
    return [
        ("".join(map(str, y)), f(model, y), g(model, r, y))
        for y in product((0, 1), repeat=len(record))
        if all(symbol in ("?", str(value)) for symbol, value in zip(record, y, strict=True))
    ]


def brute_likelihood(model, record):
    return sum(f * g for _, f, g in brute_terms(model, record))
