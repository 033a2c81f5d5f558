import selection_core as core


def select(f, s):
    working = core.select(f, s)
    return {"weights": working.weights, "Z": working.normalizer, "selected": working.selected}


def unselect(counts, s):
    constant = [max(s)] * len(s)  # dropping Z is the same as ignoring selection
    return {
        "f": core.unselect(counts, s).source,
        "without_Z": core.unselect(counts, constant).source,
    }


def binary_selected(p, a, b):
    town = core.select_binary(p, a, b)
    return {"weights": town.weights, "Z": town.normalizer, "q": town.selected[0]}


OPS = [select, unselect, binary_selected]
