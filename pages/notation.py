from lessons.glossary import GLOSSARY
from lessons.kit.notation import typeset
from pages.shared.markup import markup

markup(f'<section class="prose glossary">{typeset(GLOSSARY)}</section>', key="glossary")
