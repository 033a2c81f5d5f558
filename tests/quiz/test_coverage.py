"""What holds for the bank as a whole."""

from collections import Counter

import pytest

from lessons.catalog import BY_SLUG, COURSE
from selection_lab.quiz.bank import Variant, find
from tests.quiz.pins import place_of_answer, variants_by_family
from tests.quiz.test_bank import lengths

# What the two tutorials ask their readers, and words of our prompt that asks it.
TUTORIAL_QUESTIONS = [
    ("binary-selected-share", "What share of those selected is ill?"),
    ("categories-why-divide", "why must you then divide"),
    ("poisson-chance-of-being-seen", "is in the records?"),
    ("poisson-why-no-zeros", "probability 0 to a count of 0"),
    ("nonidentification-why", "not identify"),
    ("covariates-law-unchanged", "the same as in the town"),
    ("histories-fixed-and-summed", "What does their contribution do"),
    ("dropout-g-inside", "from the seen outcome alone"),
    ("dropout-what-replaces-the-integral", "we would integrate"),
    ("histories-when-to-multiply", "product of its subjects' contributions"),
]
# A wrong belief or calculation, a family that offers it, and words of that option or its feedback.
MISCONCEPTIONS = {
    "a large sample cures bias": ("binary-response-rate", "large sample"),
    "the response rate measures bias": ("binary-response-rate", "response rate"),
    "a better fit proves MNAR": ("ignorability-better-fit", "data are MNAR"),
    "MAR is unrelated to everything": ("ignorability-read-the-columns", "unrelated to everything"),
    "complete-case regression needs MCAR": ("ignorability-complete-cases", "to be MCAR"),
    "case-control biases every coefficient": ("covariates-case-control", "Both"),
    "the rate is the mean of positive counts": ("poisson-read-the-curve", "mean of the counts"),
    "likelihood is the parameter's probability": ("likelihood-meaning", "true one"),
    "the source's shares are unchanged": ("binary-selected-share", "*town*"),
    "multiplying is enough": ("binary-selected-share", "did not divide"),
    "unknown selection is harmless": ("nonidentification-harmless", "no bias"),
    "the sample's share is the source's": ("nonidentification-prevalence", "sample"),
    "the scheme does not matter": ("covariates-collection-scheme", "stayed away"),
    "a gap can be given a convenient value": ("continuous-read-the-area", "convenient value"),
}


def question(id):
    return Variant.of(*find(COURSE, id), 0).question


@pytest.mark.parametrize(("id", "words"), TUTORIAL_QUESTIONS)
def test_each_question_of_the_tutorials_is_asked(id, words):
    assert words in question(id).prompt


@pytest.mark.parametrize(("id", "words"), MISCONCEPTIONS.values(), ids=MISCONCEPTIONS)
def test_each_common_misconception_is_offered_and_answered(id, words):
    assert any(words in f"{each.value} {each.feedback}" for each in question(id).mistakes)


def test_always_choosing_one_place_does_little_better_than_chance_in_the_first_variants():
    firsts = [each[0] for slug in BY_SLUG for each in variants_by_family(slug).values()]
    places = Counter(place_of_answer(variant) for variant in firsts if variant.options)
    assert max(places.values()) <= 0.4 * places.total()


def test_always_choosing_the_second_longest_or_any_such_rank_does_little_better_than_chance():
    firsts = [each[0] for slug in BY_SLUG for each in variants_by_family(slug).values()]
    sizes = [lengths(variant) for variant in firsts if variant.options]
    ranks = Counter(sum(each > right for each in wrong) for right, wrong in sizes)
    assert max(ranks.values()) <= 0.4 * ranks.total()
