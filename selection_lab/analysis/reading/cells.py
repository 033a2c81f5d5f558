"""One column's cells as a file or a DataFrame holds them, before any meaning is given to them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from selection_core.arrays import Integers
from selection_lab.analysis.reading.spelling import Mask, Texts, as_texts


@dataclass(frozen=True, eq=False)
class Distinct:
    """Each different cell once, so that it is read once. The last is a blank, for the code −1."""

    texts: Texts
    stored: Mask  # held as a number, whose point is beyond doubt
    codes: Integers  # each row's place among them
    names: Texts  # the value label where a statistics package gave one, and else the text
    declared: Mask  # what that package holds to be missing

    @classmethod
    def of(cls, texts: Texts, stored: Mask, codes: Integers) -> "Distinct":
        texts = pd.concat([texts, as_texts([""])], ignore_index=True)
        codes = codes.astype(np.int32)  # half the memory
        return cls(texts, np.append(stored, False), codes, texts, np.zeros(len(texts), bool))

    @classmethod
    def among(cls, cells: Texts, stored: Mask) -> "Distinct":
        codes, texts = pd.factorize(cells)
        if not stored.any():
            return cls.of(pd.Series(texts), np.zeros(len(texts), bool), codes)
        codes, pairs = pd.factorize(2 * codes + stored)  # the number 1.234 is not the text 1.234
        return cls.of(pd.Series(texts[pairs // 2]), pairs % 2 == 1, codes)


class RawCells(ABC):
    """Nothing is converted until the column is used."""

    are_labels = False  # whatever they look like
    order: tuple[str, ...] = ()  # of the labels, if the source states one

    @cached_property
    def distinct(self) -> Distinct:
        return self._distinct()

    @abstractmethod
    def _distinct(self) -> Distinct: ...

    def texts(self, rows: Integers) -> Texts:
        return self.distinct.texts.take(self.distinct.codes[rows])

    @abstractmethod
    def typed(self) -> Texts:
        """The cells that are text, and so may show a decimal mark."""


@dataclass(eq=False)
class FileCells(RawCells):
    written: Texts
    stored: Mask

    def _distinct(self) -> Distinct:
        return Distinct.among(self.written, self.stored)

    def texts(self, rows: Integers) -> Texts:
        return self.written.take(rows)

    def typed(self) -> Texts:
        return self.written[~self.stored]
