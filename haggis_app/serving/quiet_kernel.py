"""IPython's kernel, with less in the way of each click."""

from functools import partial
from typing import Any

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp

_IDLE_AFTER = 0.02  # seconds


class QuietKernel(IPythonKernel):
    """Keeps its status out of the way of the answer to a widget's message.

    A served page has no busy light, so "busy" is not sent. "Idle" is, since the page holds each
    message until then. After a screen's action nothing waits for it, and it comes a little late.
    """

    def _publish_status(self, status: str, channel: str, parent: Any = None) -> None:
        asked = parent or self.get_parent(channel)  # type: ignore[no-untyped-call]
        publish = partial(super()._publish_status, status, channel, asked)
        if asked.get("msg_type") != "comm_msg":
            publish()
        elif status == "idle":
            match asked["content"]:
                case {"data": {"method": "custom"}}:
                    self.io_loop.call_later(_IDLE_AFTER, publish)
                case _:
                    publish()

    async def interrupt_request(self, *_: object) -> None:
        """Jupyter asks this just before it kills a kernel. The cell would be reported as failed."""


class DirectApp(IPKernelApp):
    """Reads messages in the thread that answers them. A served page has no use for subshells."""

    def init_control(self, context: Any) -> None:
        super().init_control(context)  # type: ignore[no-untyped-call]
        self.shell_channel_thread.io_loop.close()
        self.shell_channel_thread = None
