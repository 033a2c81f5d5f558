"""The study's printed tables. The p-values and tests here audit them, and are on no page."""

from math import erfc, sqrt

from selection_core.joining.evidence import QuadraticLogit, odds_ratio, sd_from_se, standard_score


def quadratic(b):
    return QuadraticLogit(u=b["R"], v=b["I"], uu=b["RR"], vv=b["II"], uv=b["RI"])


def study_peak(b, reinforcement):
    return {"involvement": quadratic(b).peak(reinforcement)}


def study_relative_odds(b, point, reference):
    return {"odds_ratio": quadratic(b).relative_odds(*point, reference)}


def study_sd(se, n, mean, value):
    sd = sd_from_se(se, n)
    return {"sd": sd, "z": standard_score(value, mean, sd)}


def study_coefficients(b, se):
    rows = list(zip(b, se, strict=True))
    tails = [erfc(abs(value) / error / sqrt(2)) for value, error in rows]
    return {
        "exp_b": [odds_ratio(*row).value for row in rows],
        "p_one_sided": [both / 2 for both in tails],
        "p_two_sided": tails,
    }


def study_difference(means, sds, ns):
    se = sqrt(sum(sd**2 / n for sd, n in zip(sds, ns, strict=True)))
    return {"z": standard_score(means[1], means[0], se)}


def study_binary_sd(mean):
    return {"sd": sqrt(mean * (1 - mean))}


OPS = [
    study_peak,
    study_relative_odds,
    study_sd,
    study_coefficients,
    study_difference,
    study_binary_sd,
]
