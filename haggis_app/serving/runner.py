"""Runs a notebook in a kernel, cell by cell, and writes its page with Voila's exporter."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from functools import partial
from queue import Empty
from typing import Any

from voila.execute import VoilaExecutor
from voila.exporter import VoilaExporter

from haggis_app.publishing.failures import CELL_SECONDS, CRASHED, FOR_VISITORS, TOO_SLOW
from haggis_app.publishing.lesson import Cell, Lesson
from haggis_app.publishing.pages import Pages


class Runner:
    """With ``explain``, the only visitor is the teacher, so a page may say why it failed."""

    def __init__(self, voila: Any, page_config: dict[str, Any], explain: bool) -> None:
        self.explain = explain
        self._kernels, self._base_url = voila.kernel_manager, voila.base_url
        self._page_config = page_config | {"jupyterLabTheme": "light"}
        self._exporter = VoilaExporter(
            template_paths=voila.template_paths,
            base_url=voila.base_url,
            exclude_input=True,
            exclude_input_prompt=True,
            exclude_output_prompt=True,
        )

    async def run(
        self,
        kernel: str,
        lesson: Lesson,
        pages: Pages,
        write: Callable[[str], object],
        flush: Callable[[], object] = lambda: None,
    ) -> None:
        """Pass the page to ``write`` piece by piece, and call ``flush`` before each wait."""
        notebook = pages.notebook(lesson)
        async with aclosing(self._cells(kernel, lesson, notebook, flush)) as cells:
            pieces = self._exporter.generate_from_notebook_node(
                notebook,
                resources={"base_url": self._base_url, "metadata": {"name": lesson.title}},
                page_config=self._page_config,
                extra_context={
                    "frontend": "voila",
                    "main_js": "voila.js",
                    "kernel_start": lambda _: kernel,
                    "cell_generator": lambda *_: cells,
                },
            )
            async for html, _ in pieces:
                write(html)

    async def _cells(
        self, kernel: str, lesson: Lesson, notebook: Any, flush: Callable[[], object]
    ) -> AsyncGenerator[Any, None]:
        """Each cell with its outputs. After a failure no more code runs, but the prose goes on."""
        replies: list[Any] = []
        executor = VoilaExecutor(
            notebook,
            km=self._kernels.get_kernel(kernel),
            # Voila's defaults give up on a busy laptop, and the visitor gets a blank page.
            iopub_timeout=60,
            startup_timeout=180,
            timeout=CELL_SECONDS,
            coalesce_streams=True,
            allow_errors=True,
            on_cell_executed=lambda execute_reply, **_: replies.append(execute_reply),
        )
        flush()
        client = await executor.async_start_new_kernel_client()
        client.shell_channel.get_msg = partial(_receive, client.shell_channel.get_msg)

        def tell(method: str, *arguments: object, reply: bool = False) -> Any:
            code = f"get_ipython().haggis.{method}(*{arguments!r})"
            return client.execute(code, silent=True, reply=reply)

        try:
            tell("begin", lesson.name, str(lesson.path), lesson.version, self.explain)
            is_going = is_alive = True
            for index, (cell, node) in enumerate(zip(lesson.cells, notebook.cells, strict=True)):
                if is_going and cell.runs:
                    flush()
                    tell("at", cell.number, cell.may_fail)
                    try:
                        await executor.async_execute_cell(node, index, store_history=False)
                        is_going = cell.may_fail or replies[-1]["content"]["status"] == "ok"
                    except (TimeoutError, RuntimeError) as error:  # the second is a dead kernel
                        node.metadata.haggis.ended = await self._end(kernel, lesson, cell, error)
                        is_going = is_alive = False
                yield node
            if is_alive:
                await tell("at", 0, reply=True)
        finally:
            client.stop_channels()

    async def _end(self, kernel: str, lesson: Lesson, cell: Cell, error: Exception) -> str:
        """Stop a kernel that cannot speak for itself, and say what the page should show."""
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError  # the executor takes Ctrl-C for a dead kernel
        if kernel not in self._kernels or self._kernels.get_kernel(kernel).shutting_down:
            return FOR_VISITORS  # the visitor has left
        why = TOO_SLOW if isinstance(error, TimeoutError) else CRASHED
        report = f"{lesson.name}, cell {cell.number}: {why}"
        logging.getLogger("haggis").error(report)
        await self._kernels.shutdown_kernel(kernel, now=True)
        return report if self.explain else FOR_VISITORS


async def _receive(get_msg: Callable[..., Awaitable[Any]], timeout: float | None = None) -> Any:
    """Wait for the kernel's reply, and look for it now and then as well.

    The executor updates an ``Output`` widget through the socket on which it awaits the reply.
    ZeroMQ signals an arrival only once, and sending at that moment swallows the signal.
    """
    deadline = time.monotonic() + (math.inf if timeout is None else timeout)
    while time.monotonic() < deadline:
        with suppress(Empty):
            return await get_msg(timeout=0.25)
    return await get_msg(timeout=0)
