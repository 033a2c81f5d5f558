from pages.shared.explorer.reading import reading
from pages.shared.explorer.screen import explorer

reading(explorer("participation"))
