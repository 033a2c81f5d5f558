"""Imported first by every thread that draws, so that each waits until these have loaded.

Altair and Streamlit look for pandas among the loaded modules, and fail if they find it half
loaded by another thread. That would happen to a student who arrives as the server starts.
"""

import altair
import pandas

__all__ = ["altair", "pandas"]
