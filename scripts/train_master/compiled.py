"""The bot's own functions, compiled by numba, so that training and play cannot drift apart."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic, overload_method


@intrinsic
def _count_bits(_context: Any, value: Any) -> Any:
    return numba.int64(numba.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@overload_method(numba.types.Integer, "bit_count", strict=False)
def _bit_count(value: Any) -> Any:
    return lambda value: _count_bits(value)


@cache
def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy of the function in which all that it calls is compiled too."""
    scope = dict(function.__globals__)
    for name in set(function.__code__.co_names) & set(scope):
        if isinstance(scope[name], FunctionType):
            scope[name] = compiled(scope[name])
        elif isinstance(scope[name], tuple):
            scope[name] = np.array(scope[name])
    return numba.njit(FunctionType(function.__code__, scope), error_model="numpy")
