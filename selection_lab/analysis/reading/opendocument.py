"""What calamine does not tell of an OpenDocument sheet: merged cells, and its size in advance."""

from typing import IO
from xml.parsers.expat import ParserCreate

from selection_lab.analysis.reading.grid import Merge
from selection_lab.analysis.reading.limits import require_size


class _Survey:
    """Follows the start of each element, in which a row or a cell may stand for many."""

    def __init__(self) -> None:
        self.merges: dict[str, list[Merge]] = {}
        self.sheet: list[Merge] = []
        self.row = self.next_row = self.column = self.width = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        def number(what: str) -> int:
            return int(attributes.get(f"table:number-{what}", 1))

        if tag == "table:table":
            self.sheet = self.merges.setdefault(attributes.get("table:name", ""), [])
            self.next_row = self.width = 0
        elif tag == "table:table-row":
            self.row, self.column = self.next_row, 0
            self.next_row += number("rows-repeated")
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if (rows := number("rows-spanned")) > 1:
                self.sheet.append(Merge(self.column, self.row, self.row + rows - 1))
            self.column += number("columns-repeated")
            if "office:value-type" in attributes:
                self.width = max(self.width, self.column)
                require_size(self.next_row, self.width, self.next_row * self.width)


def survey(content: IO[bytes]) -> dict[str, list[Merge]]:
    """Each sheet's merged cells. A sheet past the limits stops the reading."""
    found, parser = _Survey(), ParserCreate()
    parser.StartElementHandler = found.start
    parser.ParseFile(content)
    return found.merges
