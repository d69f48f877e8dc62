"""Runs the app in the static site's worker, where there is no kernel. It travels in the bundle."""

import json
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import comm
from comm.base_comm import BaseComm

# ipywidgets imports these names, and uses them only when it is asked to display something.
_IPYTHON = {
    "IPython": ["get_ipython"],
    "IPython.display": ["display", "clear_output"],
    "IPython.core": [],
    "IPython.core.interactiveshell": ["InteractiveShell"],
}


def start(post: Callable[[str, list[bytes]], None]) -> str:
    """Send every widget's messages to ``post``, make the app, and return its id."""

    class PageComm(BaseComm):
        def publish_msg(
            self,
            msg_type: str,
            data: Any = None,
            metadata: Any = None,
            buffers: Any = None,
            **_: Any,
        ) -> None:
            message = {"type": msg_type, "id": self.comm_id, "data": data}
            post(json.dumps(message), list(map(bytes, buffers or ())))

    comm.create_comm = PageComm
    for name, members in _IPYTHON.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(dict.fromkeys(members, lambda: None))

    from widgets import App

    return str(App().model_id)


def receive(widget: str, content: str, buffers: Sequence[Any]) -> None:
    """A message from the page. ``buffers`` are JavaScript's."""
    if line := comm.get_comm_manager().comms.get(widget):
        data = {"method": "custom", "content": json.loads(content)}
        line.handle_msg({"content": {"data": data}, "buffers": [it.to_bytes() for it in buffers]})


def bytecode() -> bytes:
    """A zip file of the modules that the screens import, compiled by this Python."""
    import io
    import marshal
    import zipfile
    from importlib.util import MAGIC_NUMBER

    start(lambda *_: None)
    import widgets
    from widgets.app.shell import DESTINATIONS

    for destination in DESTINATIONS.values():
        getattr(widgets, destination.screen)()
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for spec in [getattr(module, "__spec__", None) for module in sys.modules.values()]:
            if spec and spec.has_location and str(spec.origin).endswith(".py"):
                name = spec.name.replace(".", "/") + "/__init__" * (spec.parent == spec.name)
                code = marshal.dumps(spec.loader.get_code(spec.name))
                if f"{name}.pyc" not in archive.NameToInfo:
                    archive.writestr(f"{name}.pyc", MAGIC_NUMBER + bytes(12) + code)
    return data.getvalue()
