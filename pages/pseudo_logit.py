from lessons.pseudo_logit.study import TABLES
from pages.shared.explorer.reading import reading
from pages.shared.explorer.screen import explorer

reading(explorer("pseudo-logit"), ("study", "The study's tables", TABLES))
