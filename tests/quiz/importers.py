"""Small markers that apply the rules by which Moodle and Canvas read an imported question."""

from fractions import Fraction
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile


def moodle_categories(content):
    categories = {}
    for question in ElementTree.fromstring(content):
        if question.get("type") == "category":
            current = categories.setdefault(question.findtext("category/text"), [])
        else:
            current.append(question)
    return categories


def moodle_mark(question, typed):
    """The credit and the feedback. The first match wins, and `*` matches anything."""
    for answer in question.findall("answer"):
        text, tolerance = answer.findtext("text"), Fraction(answer.findtext("tolerance", "0"))
        if text == "*" or abs(Fraction(typed) - Fraction(text)) <= tolerance:
            return int(answer.get("fraction")), answer.findtext("feedback/text")
    return 0, None


class CanvasQuiz:
    def __init__(self, content):
        self.archive = ZipFile(BytesIO(content))
        self.manifest = self.read("imsmanifest.xml")
        self.resource = self.manifest.find("resources/resource[@type='imsqti_xmlv1p2']")
        self.assessment = self.read(self.resource.find("file").get("href")).find("assessment")
        self.groups = self.assessment.findall("section/section")

    def read(self, path):
        root = ElementTree.fromstring(self.archive.read(path))
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
        return root


def canvas_credits(item, typed):
    """Every number listed earns full credit, whatever score its rule sets."""
    number = Fraction(typed)
    ranges = [(each.findtext("vargte"), each.findtext("varlte")) for each in item.iter("and")]
    return any(Fraction(each.text) == number for each in item.iter("varequal")) or any(
        Fraction(low) <= number <= Fraction(high) for low, high in ranges
    )


def canvas_feedback(item, identifier):
    return item.findtext(f"itemfeedback[@ident='{identifier}']/flow_mat/material/mattext")


def canvas_choices(item):
    """Each option's HTML, whether it scores, and the feedback linked to it."""
    for label in item.iter("response_label"):
        rules = [
            rule
            for rule in item.iter("respcondition")
            if rule.findtext("conditionvar/varequal") == label.get("ident")
        ]
        yield (
            label.findtext("material/mattext"),
            any(rule.findtext("setvar") == "100" for rule in rules),
            canvas_feedback(item, rules[0].find("displayfeedback").get("linkrefid")),
        )
