from selection_lab.analysis.reading import read_file


def read_pasted(text, **reading):
    return read_file(text.encode(errors="replace"), "the pasted cells", **reading)
