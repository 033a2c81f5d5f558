"""The one ordered list of lessons."""

from lessons.kit.lesson import Lesson, Part

SELECTION = Part(1, "Selection", "Those left out leave no trace. Multiply, add, divide.")
MISSING = Part(2, "Missing outcomes", "Those left out leave a record. Sum over what is unseen.")
JOINING = Part(3, "Self-selection", "People choose for themselves. Model who takes part.")
PARTS = (SELECTION, MISSING, JOINING)

# fmt: off
LESSONS = (
    Lesson("binary", SELECTION, "Ill or well", "Why can a sample look so unlike the town that it came from?"),
    Lesson("categories", SELECTION, "Three categories", "How does selection reshape a whole distribution, and can we undo it?"),
    Lesson("poisson", SELECTION, "Counts without zeros", "What happens to a count when the zeros are never seen?"),
    Lesson("likelihood", SELECTION, "The likelihood", "What does a fit get wrong when it forgets to divide?"),
    Lesson("covariates", SELECTION, "Covariates", "Which parts of a regression does selection change?"),
    Lesson("nonidentification", SELECTION, "Unknown selection", "Can a sample reveal how it was selected?"),
    Lesson("dropout", MISSING, "Two visits", "What is the probability of a record with a hole in it?"),
    Lesson("histories", MISSING, "Longer histories", "With many visits and many gaps, what is fixed and what is summed?"),
    Lesson("continuous", MISSING, "Continuous outcomes", "What replaces the sum when the missing value could be any number?"),
    Lesson("ignorability", MISSING, "Ignorability", "When may we ignore why data went missing?"),
    Lesson("participation", JOINING, "Who joins", "Which families choose a program that is open to all?"),
    Lesson("benefit", JOINING, "Trial and community", "Will those who join gain what the trial promised?"),
    Lesson("pseudo-logit", JOINING, "The pseudo-logit", "How can we learn who joins, when no one is recorded as staying away?"),
)
# fmt: on

BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}
