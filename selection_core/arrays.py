"""The array type that curves and fits share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
