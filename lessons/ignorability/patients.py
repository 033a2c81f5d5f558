"""Patients at visit 2 as one bar: those seen ill, the dropouts, and those seen well."""

from collections.abc import Mapping
from typing import Any

from selection_core import VisitModel, contribution
from selection_lab.kit import charts as kit
from selection_lab.kit import show
from selection_lab.kit.charts import DASHED, HALO, Axis, Plot, rows
from selection_lab.kit.colors import INK, RESULT, SOURCE
from selection_lab.kit.frame import Dataset

Group = tuple[VisitModel[Any], str]  # a clinic, and the outcomes at visit 1 to include


def patient_rows(groups: Mapping[str, Group]) -> Dataset:
    table: dict[str, list[Any]] = {"row": [*range(len(groups))], "name": [*groups]}
    for model, firsts in groups.values():
        ill, gone, well = ([contribution(model, y + then) for y in firsts] for then in "1?0")
        sizes = [sum(each.likelihood for each in part) for part in (ill, gone, well)]
        seen_ill, dropped_out, _ = (size / sum(sizes) for size in sizes)
        hidden_ill = sum(each.part_with_one(2) for each in gone) / sum(sizes)
        found = {"seen_ill": seen_ill, "dropped_out": dropped_out, "hidden_ill": hidden_ill}
        found["label"] = f"{show(seen_ill + hidden_ill, 'pct')} ill"
        for name, value in found.items():
            table.setdefault(name, []).append(value)
    return table


def patients() -> Plot:
    """Two groups from `patient_rows`. Step 1 looks inside the dropouts."""
    places = {
        "top": "datum.row + 0.35",
        "foot": "datum.row + 0.85",
        "middle": "datum.row + 0.6",
        "gap_end": "datum.seen_ill + datum.dropped_out",
        "ill_end": "datum.seen_ill + datum.hidden_ill",
    }
    seen, inside = (rows("patients", after).transform_calculate(**places) for after in (0, 1))
    above: dict[str, Any] = {"baseline": "bottom", "dy": -5, "fontWeight": 600}
    edges = "top", "foot"
    return Plot(
        x=Axis(None, 0, 1),
        y=Axis(None, 2, 0),
        layers=[
            kit.boxes(seen, 0, "seen_ill", *edges, color=SOURCE, stroke=SOURCE),
            kit.boxes(seen, "gap_end", 1, *edges, color=SOURCE, fillOpacity=0.2, stroke=SOURCE),
            kit.boxes(inside, "seen_ill", "ill_end", *edges, color=RESULT, opacity=0.75),
            kit.boxes(
                seen, "seen_ill", "gap_end", *edges, fillOpacity=0, stroke=INK, strokeDash=DASHED
            ),
            kit.tag(seen, "(datum.seen_ill + datum.gap_end) / 2", "middle", "away", **HALO),
            kit.labels(seen, 0, "top", "name", align="left", **above),
            kit.label(inside, 1, "top", RESULT, align="right", **above),
        ],
    )
