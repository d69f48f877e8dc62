"""Windows' select(), simulated: it refuses more than 512 sockets."""

import asyncio
import select
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from haggis_app.serving import system


@pytest.mark.parametrize("count", [3, 600])
def test_on_windows_every_socket_is_heard(count, monkeypatch):
    real_select, sizes = select.select, []

    def windows_select(readers, writers, failed, timeout):
        sizes.append(len(readers))
        if max(len(readers), len(writers)) > 512:
            raise ValueError("too many file descriptors in select()")
        return real_select(readers, writers, failed, timeout)

    async def hear_all(sockets):
        loop = asyncio.get_running_loop()
        hearing = asyncio.gather(*(loop.sock_recv(each, 9) for each in sockets))
        await asyncio.sleep(0.02)
        for each in sockets:
            each.sendto(b"hello", each.getsockname())
        return await asyncio.wait_for(hearing, 30)

    system.allow_many_files()
    monkeypatch.setattr(select, "select", windows_select)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        loop = system.new_event_loop()
    with closing(loop), ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(count)]
        for each in sockets:
            each.bind(("127.0.0.1", 0))
            each.setblocking(False)
        # Playwright keeps a loop running in the main thread.
        heard = stack.enter_context(ThreadPoolExecutor(1)).submit(
            loop.run_until_complete, hear_all(sockets)
        )
        assert heard.result() == [b"hello"] * count
    assert max(sizes) == min(count + 1, 512)  # the loop has one socket of its own
