from lessons.pseudo_logit.study import TABLES
from pages.shared.explorer import explorer
from pages.shared.reading import reading, section

scene = explorer("pseudo-logit")
section(scene, "study", "The study's tables", TABLES)
reading(scene)
