"""Computes a sum or a conversion that is written in signs. Nothing is run as code."""

import ast
import math
import operator
import re
from decimal import Decimal
from functools import cache
from typing import Any

import pint
from simpleeval import InvalidExpression, SimpleEval

from jacky_tools.pc.computer import NotDone

MAX_POWER = 1_000
_DIGITS, _CONVERTED_DIGITS = 10, 4
_WHOLE_DIGITS = 25


def result(expression: str) -> tuple[str, bool]:
    """In digits, and whether it is exact. "15%" is 0.15, but "80 + 15%" is 92, as on a pocket calculator."""
    code = re.sub(r"([\d.]+) ?([-+]) ?([\d.]+)%$", r"\1 * (1 \2 \3%)", expression.strip())
    code = re.sub(r"√ ?([\d.]+)", r"(\1 ** 0.5)", re.sub(r"([\d.]+) ?%", r"(\1 / 100)", code)).replace("^", "**")
    if not re.fullmatch(r"[-+*/()\d. ]+", code):
        raise NotDone("no_sum")
    signs = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
    calculator = SimpleEval(signs | {ast.Pow: _power, ast.USub: operator.neg, ast.UAdd: operator.pos}, {}, {})
    try:
        return _in_digits(calculator.eval(re.sub(r"(?<![\d.])0+(?=\d)", "", code)), _DIGITS)
    except ZeroDivisionError:
        raise NotDone("by_zero") from None
    except (OverflowError, ValueError):
        raise NotDone("no_number") from None
    except (SyntaxError, InvalidExpression, RecursionError, MemoryError):
        raise NotDone("no_sum") from None


def converted(much: str, unit: str, into: str) -> tuple[str, bool, Any, Any]:
    """As `result`, with the two units."""
    try:
        if not all(re.fullmatch(r"[\w°/ ]{1,40}(\*\*[23])?", name) for name in (unit, into)):
            raise ValueError
        given = _units().Quantity(float(much), _units().parse_units(unit))
        found = given.to(into)
        return *_in_digits(found.magnitude, _CONVERTED_DIGITS), given.units, found.units
    except (pint.PintError, ValueError, TypeError, AssertionError, OverflowError):
        raise NotDone("no_units") from None


def _power(base: float, exponent: float) -> float:
    if abs(exponent * math.log10(abs(base) or 1)) > MAX_POWER or (base < 0 and exponent % 1):
        raise OverflowError
    return float(base**exponent) if exponent < 0 else base**exponent


def _in_digits(value: float, digits: int) -> tuple[str, bool]:
    if not math.isfinite(value) or abs(value) >= 10**_WHOLE_DIGITS:
        raise OverflowError
    if isinstance(value, int):
        return str(value), True
    kept = min(15, max(digits, len(str(abs(int(value)))) + 2 * (digits == _DIGITS)))
    rounded = Decimal(f"{value:.{kept}g}")
    return f"{rounded.normalize() + 0:f}", math.isclose(rounded, value, rel_tol=1e-13, abs_tol=1e-300)


@cache
def _units() -> Any:
    return pint.UnitRegistry(case_sensitive=True)
