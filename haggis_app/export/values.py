"""Which of a notebook's values can be carried from this computer to a browser."""

import importlib
import io
import pickle
import sys
from types import FunctionType, ModuleType
from typing import Any

_MOST_BYTES = 1_000_000
_PLAIN = {"haggis_core", *sys.stdlib_module_names}


def pack(value: object) -> bytes | None:
    """Numbers, text, collections of them, cards, hands and the like. ``None`` for anything else."""
    packed = _Small()
    try:
        _Packer(packed, protocol=4).dump(value)
    except Exception:  # an object's own pickling can raise anything
        return None
    return packed.getvalue()


class _Small(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > _MOST_BYTES:
            raise pickle.PicklingError
        return super().write(data)


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return importlib.import_module, (value.__name__,)
        if isinstance(value, type | FunctionType) and value.__module__ != "__main__":
            return NotImplemented
        package = type(value).__module__.partition(".")[0]
        if package == "numpy" and getattr(value, "shape", None) == ():
            return type(value.item()), (value.item(),)
        if package not in _PLAIN or isinstance(value, type | FunctionType):
            raise pickle.PicklingError
        return NotImplemented
