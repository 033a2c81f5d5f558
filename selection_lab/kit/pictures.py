"""Charts as image files, for handouts and exported questions."""

import json
from functools import lru_cache

from selection_lab.kit.binding import Spec, paper_spec


def svg(spec: Spec, width: int = 420, height: int = 260) -> str:
    """Draw a chart from `still_spec`, in the light colors."""
    return _drawn(json.dumps(paper_spec(spec, width, height)))


@lru_cache(maxsize=256)
def _drawn(spec: str) -> str:
    import vl_convert  # it starts a JavaScript engine, which only exports should pay for

    drawn = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    return drawn.replace("<text ", '<text paint-order="stroke" ')  # a halo goes under its letters
