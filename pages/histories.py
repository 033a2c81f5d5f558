from pages.shared.explorer.reading import reading
from pages.shared.explorer.screen import explorer

screen = explorer("histories")
reading(screen)
