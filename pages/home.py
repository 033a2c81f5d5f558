from lessons.catalog import COURSE
from lessons.home import HEADLINE, IDEA, PICTURE, TOWN
from pages.shared.markup import markup
from selection_lab.player.home import front_page
from selection_lab.player.progress import summary

markup((front_page(COURSE, HEADLINE, IDEA, PICTURE, TOWN), summary(COURSE)), key="home")
