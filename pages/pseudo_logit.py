from lessons.pseudo_logit.study import TABLES
from pages.shared.explorer import explorer
from pages.shared.reading import reading

scene = explorer("pseudo-logit")
reading(scene, ("study", "The study's tables", TABLES))
