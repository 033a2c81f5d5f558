import numpy as np

from selection_core.joining.benefit import Community, compare_benefit
from selection_core.joining.participation import Program, decide, who_joins


def program(model, subsidy=0):
    return Program(
        gain=(model["dF"], model["dF"]),
        success=tuple(model["P"]),
        utility=tuple(zip(model["A"], model["alpha"], strict=True)),
        least_cost=model["Cm"],
        extra_cost=model["K"],
        cost_decay=model["kappa"],
        subsidy=subsidy,
    )


def participation(model, subsidy=0):
    offer = program(model, subsidy)
    joining = who_joins(offer)
    return {
        "cutoffs": joining.cutoffs,
        "join": joining.intervals,
        "ev_at_1_2_3_4": decide(offer, np.arange(1.0, 5.0)).expected_value,
    }


def subsidy_needed(model, F):
    return {"subsidy": [decide(program(model), family).break_even_subsidy for family in F]}


def community(model, shape, tau, subsidy=0):
    result = compare_benefit(program(model, subsidy), Community(tuple(shape), tau))
    return {
        "status": result.status,
        "Z": result.normalizer,
        "trial_benefit": result.trial_benefit,
        "community_benefit": result.joiners and result.joiners.benefit,
        "mean_F_joiners": result.joiners and result.joiners.mean_functioning,
    }


OPS = [participation, subsidy_needed, community]
