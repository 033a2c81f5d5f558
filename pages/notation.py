from lessons.glossary import GLOSSARY
from pages.shared.markup import markup
from selection_lab.kit.notation import typeset

markup(f'<section class="prose glossary">{typeset(GLOSSARY)}</section>', key="glossary")
