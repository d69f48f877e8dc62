"""IPython's kernel, with one message fewer for each click."""

from typing import Any

from ipykernel.ipkernel import IPythonKernel


class QuietKernel(IPythonKernel):
    """Does not say that it is busy with a widget's message.

    A served page has no busy light, and the answer would queue behind that status. "Idle" is still
    sent, since ipywidgets waits for it before it sends a slider's next value.
    """

    def _publish_status(self, status: str, channel: str, parent: Any = None) -> None:
        asked = parent or self.get_parent(channel)  # type: ignore[no-untyped-call]
        if status != "busy" or asked.get("msg_type") != "comm_msg":
            super()._publish_status(status, channel, parent)  # type: ignore[no-untyped-call]
