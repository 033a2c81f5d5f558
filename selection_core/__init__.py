"""The mathematics of selection, as a small library."""

from selection_core.benefit import Community, compare_benefit
from selection_core.binary import select_binary, selected_share_curve
from selection_core.contributions import (
    Contribution,
    Term,
    contribution,
    history_probabilities,
    outcome_law,
)
from selection_core.dropout_fit import DropoutFit, dropout_sensitivity, fit_dropout, fit_remaining
from selection_core.evidence import QuadraticLogit, odds_ratio, sd_from_se, standard_score
from selection_core.fit import Estimate, Fit
from selection_core.four_checks import Fault, FourChecks, four_checks
from selection_core.history_fit import HistoryFit, fit_histories
from selection_core.large_sample import (
    assumed_response_limit,
    available_case_limit,
    complete_case_limit,
    complete_cases,
    ignorable_limit,
)
from selection_core.likelihood_ratio import LikelihoodRatio
from selection_core.mechanisms import Mechanism, classify_mechanism
from selection_core.normal_response import NormalDropout, NormalResponse
from selection_core.participation import Program, decide, who_joins
from selection_core.probability_band import probability_band
from selection_core.pseudo_likelihood import census_likelihood, pseudo_likelihood
from selection_core.records import Pattern, record_pattern, response_history
from selection_core.recursion import (
    cells,
    enumeration_cost,
    forward,
    log_contribution,
    recursion_cost,
    sample_log_likelihood,
)
from selection_core.response_models import RESPONSE_MODELS
from selection_core.selection import Recovery, Selection, headcount, select, unselect
from selection_core.sensitivity import (
    Sensitivity,
    mar_twin,
    mean_bounds,
    response_by_odds,
    tipping_analysis,
)
from selection_core.shortcuts import shortcuts
from selection_core.status import ModelError, Status
from selection_core.steinberg_cardell import (
    KnownPrevalence,
    Sample,
    SamplingRates,
    fit_pooled_logit,
    fit_steinberg_cardell,
)
from selection_core.two_samples import simulate_two_samples
from selection_core.visits import VisitModel

__all__ = [
    "RESPONSE_MODELS",
    "Community",
    "Contribution",
    "DropoutFit",
    "Estimate",
    "Fault",
    "Fit",
    "FourChecks",
    "HistoryFit",
    "KnownPrevalence",
    "LikelihoodRatio",
    "Mechanism",
    "ModelError",
    "NormalDropout",
    "NormalResponse",
    "Pattern",
    "Program",
    "QuadraticLogit",
    "Recovery",
    "Sample",
    "SamplingRates",
    "Selection",
    "Sensitivity",
    "Status",
    "Term",
    "VisitModel",
    "assumed_response_limit",
    "available_case_limit",
    "cells",
    "census_likelihood",
    "classify_mechanism",
    "compare_benefit",
    "complete_case_limit",
    "complete_cases",
    "contribution",
    "decide",
    "dropout_sensitivity",
    "enumeration_cost",
    "fit_dropout",
    "fit_histories",
    "fit_pooled_logit",
    "fit_remaining",
    "fit_steinberg_cardell",
    "forward",
    "four_checks",
    "headcount",
    "history_probabilities",
    "ignorable_limit",
    "log_contribution",
    "mar_twin",
    "mean_bounds",
    "odds_ratio",
    "outcome_law",
    "probability_band",
    "pseudo_likelihood",
    "record_pattern",
    "recursion_cost",
    "response_by_odds",
    "response_history",
    "sample_log_likelihood",
    "sd_from_se",
    "select",
    "select_binary",
    "selected_share_curve",
    "shortcuts",
    "simulate_two_samples",
    "standard_score",
    "tipping_analysis",
    "unselect",
    "who_joins",
]
