import htpy as h

from lessons.glossary import GLOSSARY
from pages.shared.markup import markup
from selection_lab.kit.notation import typeset

markup(h.section(".prose.glossary")[typeset(GLOSSARY)], key="glossary")
