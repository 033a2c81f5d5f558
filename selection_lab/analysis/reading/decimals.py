"""Whether 1.234 is about one or about a thousand, settled by the rest of the file."""

from selection_lab.analysis.reading.spelling import OTHER_MARK, Texts, are_numbers

# A locale that separates cells with one of these writes decimals with the other.
_CUSTOM = {",": ".", ";": ","}


def decimal_marks(
    columns: list[Texts], separator: str | None, stated: str | None
) -> list[str | None]:
    """Each column's decimal mark. None where it has no marks, or nothing settles them."""
    marked = [cells[cells.str.contains("[.,]")] for cells in columns]
    proofs = [_proven(cells) for cells in marked]
    elsewhere = set().union(*proofs)
    marks = []
    for cells, proven in zip(marked, proofs, strict=True):
        evidence = proven or _circumstantial(cells, elsewhere, _CUSTOM.get(separator or ""))
        if stated and len(cells) and len(proven) != 1:
            evidence = {stated}
        marks.append(next(iter(evidence)) if len(evidence) == 1 else None)
    return marks


def _proven(cells: Texts) -> set[str]:
    """The marks that some cell proves: 1,5 and 1.234,5 prove a comma, and 1,234 nothing."""
    point, comma = are_numbers(cells, "."), are_numbers(cells, ",")
    return {mark for mark, proof in ((".", point & ~comma), (",", comma & ~point)) if proof.any()}


def _circumstantial(cells: Texts, elsewhere: set[str], custom: str | None) -> set[str]:
    """Other columns count. So does custom, but it never turns a mark into thousands alone."""
    numbers = cells[are_numbers(cells, ".")]
    used = {mark for mark in OTHER_MARK if numbers.str.contains(mark, regex=False).any()}
    return elsewhere | (used & {custom}) if used else set()
