"""How numbers are written on screen."""

from fractions import Fraction
from math import isfinite

Value = Fraction | float | int | str | None
"""What a slot can hold. None is a quantity that does not exist."""

SHORT_DENOMINATOR = 200
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def show(value: Value, style: str = "") -> str:
    """Write a value: four decimals for a number, none for an int, and text as it is.

    `style` is a count of decimals, or one of:
    `percent` 57.1%; `sig` four significant digits; `exact` (4/7), or nothing where the decimal
    is already exact or the fraction is long; `code` as Python prints it with `.4f`.
    """
    if isinstance(value, str):
        return value
    if style == "exact":
        return _short_fraction(value)
    if value is None:
        return "undefined"
    if isinstance(value, float) and not isfinite(value):
        if value != value:
            raise ValueError("NaN reached the screen. Use None for what does not exist.")
        return str(value) if style == "code" else "∞" if value > 0 else "−∞"
    if style == "code":
        return str(value) if isinstance(value, int) else f"{float(value):.4f}"
    if style == "percent":
        return _decimal(value * 100, 1) + "%"
    if style.isdigit():
        return _decimal(value, int(style))
    if isinstance(value, int):
        return _decimal(value, 0)
    # Four decimals would show a small probability as an impossible one.
    size = abs(float(value))
    if size and size < (0.001 if style == "sig" else 0.00005):
        digits, power = f"{float(value):.3e}".split("e")
        return f"{digits.replace('-', '−')}×10{str(int(power)).translate(SUPERSCRIPTS)}"
    return _decimal(value, 4 + (0 < size < 0.1) + (0 < size < 0.01) if style == "sig" else 4)


def _decimal(value: Fraction | float, places: int) -> str:
    """Round a half away from zero, as a student does by hand."""
    top, bottom = value.as_integer_ratio()
    scale = 10**places
    rounded = (2 * abs(top) * scale + bottom) // (2 * bottom)
    sign = "−" if top < 0 and rounded else ""
    whole, part = divmod(rounded, scale)
    return f"{sign}{whole:,}.{part:0{places}}" if places else f"{sign}{whole:,}"


def _short_fraction(value: Value) -> str:
    if not isinstance(value, Fraction):
        return ""
    is_short = value.denominator <= SHORT_DENOMINATOR and 10_000 % value.denominator
    return f"({value})".replace("-", "−") if is_short else ""
