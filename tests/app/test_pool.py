import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

import pytest
from tornado.httpclient import AsyncHTTPClient
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from haggis_app.serving import pool as pools
from haggis_app.serving.handlers import AliveHandler
from haggis_app.serving.pool import ClassFull, Page, Pool


class Kernels:
    def __init__(self):
        self.alive, self.started = set(), 0

    async def start(self):
        await asyncio.sleep(0)
        self.started += 1
        self.alive.add(str(self.started))
        return Page(str(self.started), "")

    async def is_alive(self, kernel):
        return kernel in self.alive

    async def stop(self, kernel):
        self.alive.discard(kernel)


def in_a_loop(test):
    """Playwright keeps a loop running in the main thread, so this one gets another."""

    @wraps(test)
    def run(*arguments, **fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(*arguments, **fixtures)).result()

    return run


async def warmed(size, limit):
    pool = Pool(Kernels(), size, limit, parallel=2)
    await pool.warm(lambda: None)
    return pool


async def tend(pool):
    for _ in range(40):
        pool.tend()
        await asyncio.sleep(0)


@in_a_loop
async def test_a_crowd_gets_a_kernel_each_up_to_the_cap():
    pool = await warmed(3, 5)
    pages = await asyncio.gather(*(pool.take() for _ in range(9)), return_exceptions=True)
    assert len({page.kernel for page in pages if isinstance(page, Page)}) == 5
    assert sum(isinstance(page, ClassFull) for page in pages) == 4
    assert pool.kernels.started == 5


@in_a_loop
async def test_a_place_given_up_can_be_taken():
    pool = await warmed(1, 1)
    page = await pool.take()
    with pytest.raises(ClassFull):
        await pool.take()
    pool.release(page.kernel)
    assert await pool.take() != page


@in_a_loop
async def test_a_dead_kernel_is_never_handed_out():
    pool = await warmed(2, 4)
    pool.kernels.alive.remove("1")
    assert (await pool.take()).kernel == "2"


@in_a_loop
async def test_nothing_starts_during_a_rush_and_only_the_pool_remains_after_it(monkeypatch):
    pool = await warmed(3, 6)
    pages = [await pool.take() for _ in range(3)]
    monkeypatch.setattr(pools, "QUIET_SECONDS", 1e6)
    await tend(pool)
    assert pool.kernels.started == 3
    monkeypatch.setattr(pools, "QUIET_SECONDS", -1)
    await tend(pool)
    assert len(pool.ready) == 1
    for page in pages:
        pool.release(page.kernel)
    await tend(pool)
    assert len(pool.kernels.alive) == len(pool.ready) == 3


@in_a_loop
async def test_a_page_that_never_connects_loses_its_kernel(monkeypatch):
    pool = await warmed(2, 2)
    present, absent = await pool.take(), await pool.take()
    pool.connected(present.kernel)
    monkeypatch.setattr(pools, "CONNECT_SECONDS", -1)
    await tend(pool)
    assert present.kernel in pool.kernels.alive
    assert absent.kernel not in pool.kernels.alive


@in_a_loop
async def test_a_page_is_not_told_to_reload_by_a_server_that_is_going():
    pool = await warmed(1, 2)
    (socket,) = bind_sockets(0, "127.0.0.1")
    server = HTTPServer(Application([("/(.*)", AliveHandler, {"pool": pool})]))
    server.add_socket(socket)
    client, address = AsyncHTTPClient(), f"http://127.0.0.1:{socket.getsockname()[1]}/gone"
    for closing, status in ((False, 410), (True, 503)):
        pool.is_closing = closing
        assert (await client.fetch(address, raise_error=False)).code == status
    server.stop()
