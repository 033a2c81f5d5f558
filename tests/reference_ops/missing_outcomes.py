from fractions import Fraction

import numpy as np

from selection_core.missing import contributions, large_sample, recursion
from selection_core.missing.mechanisms import classify_mechanism
from selection_core.missing.normal_response import NormalDropout, NormalResponse
from selection_core.missing.sensitivity import mean_bounds, tipping_analysis
from selection_core.missing.shortcuts import shortcuts
from selection_core.missing.visits import VisitModel
from selection_core.status import ModelError


def contribution(model, record):
    working = contributions.contribution(VisitModel(**model), record)
    return {
        "L": working.likelihood,
        "summed_positions": working.summed_visits,
        "terms": [term.joint for term in working.terms],
    }


def cells(model):
    return {"cells": recursion.cells(VisitModel(**model))}


def history_probabilities(model, y):
    return {"g": contributions.history_probabilities(VisitModel(**model), "".join(map(str, y)))}


def mistakes(model, record):
    working = contributions.contribution(VisitModel(**model), record)
    wrong = shortcuts(working)
    return {
        "L": working.likelihood,
        "log_L": working.log_likelihood,
        "plug_in_0": wrong.plug_in[0].joint,
        "plug_in_1": wrong.plug_in[1].joint,
        "log_inside": wrong.log_inside,
        "omit_g": wrong.omit_g,
    }


def naive_limits(model):
    model = VisitModel(**model)
    return {
        "complete_share": large_sample.complete_cases(model).normalizer,
        "complete_case": large_sample.complete_case_limit(model),
        "available_case": large_sample.available_case_limit(model),
        "bounds": [mean_bounds(recursion.cells(model), visit) for visit in (1, 2)],
    }


def jacobian_rank(model, independent):
    m = model["m"][:1] if independent else model["m"]
    at = [model["p1"], *m, *model["a"], *model["b"], *model["c"]]

    def cells_with(index, value):
        p1, *m, a0, a1, b0, b1, c0, c1 = [*at[:index], value, *at[index + 1 :]]
        moved = VisitModel(p1, (m[0], m[-1]), (a0, a1), (b0, b1), (c0, c1))
        return np.array(list(recursion.cells(moved).values()), dtype=float)

    # Each cell is linear in each parameter, so this difference is the derivative.
    jacobian = [cells_with(i, Fraction(1)) - cells_with(i, Fraction(0)) for i in range(len(at))]
    return {"parameters": len(at), "rank": np.linalg.matrix_rank(jacobian, tol=1e-12)}


def twins(models):
    worlds = [VisitModel(**model) for model in models]
    first, second = map(recursion.cells, worlds)
    return {
        "shared_cells": {record: L for record, L in first.items() if second[record] == L},
        "mechanisms": [classify_mechanism(world).mechanism for world in worlds],
        "mean_y2": [world.means()[1] for world in worlds],
    }


def mechanism(model, T=2):
    return {"mechanism": classify_mechanism(VisitModel(**model), T).mechanism}


def sample_loglik(model, records, counts):
    sample = dict(zip(records, counts, strict=True))
    return {"loglik": recursion.sample_log_likelihood(VisitModel(**model), sample).log_likelihood}


def total_probability(model, T):
    chances = recursion.cells(VisitModel(**model), T).values()
    return {"total": sum(chances), "possible_records": sum(L > 0 for L in chances)}


def long_record(model, block, repeats):
    return {"loglik": recursion.log_contribution(VisitModel(**model), block * repeats)}


def exact(counts):
    return {record: Fraction(count) for record, count in counts.items()}


def sensitivity(counts, exp_delta):
    return {"mean_y2": [tipping_analysis(exact(counts)).mean(ratio) for ratio in exp_delta]}


def tipping(counts, threshold):
    bounds = {"bounds": mean_bounds(exact(counts), 2)}
    try:
        return bounds | {"delta": tipping_analysis(exact(counts)).tipping_point(threshold)}
    except ModelError as error:
        return bounds | {"status": error.status}


def normal_response(mu, sigma, k, c):
    model = NormalResponse(mu, sigma, k, c)
    return {
        "p_observed": model.chance(seen=True).value,
        "p_missing": model.chance(seen=False).value,
    }


def normal_dropout(y1, mu, sigma, rho, k, c):
    return {"L": NormalDropout(mu, sigma, rho, k, c).contribution(y1, None).likelihood}


OPS = [
    contribution,
    cells,
    history_probabilities,
    mistakes,
    naive_limits,
    jacobian_rank,
    twins,
    mechanism,
    sample_loglik,
    total_probability,
    long_record,
    sensitivity,
    tipping,
    normal_response,
    normal_dropout,
]
