from pages.shared.explorer import explorer
from pages.shared.reading import reading

scene = explorer("likelihood")
reading(scene)
