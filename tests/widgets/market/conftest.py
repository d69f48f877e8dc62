from tests.host.conftest import games, room, store

__all__ = ["games", "room", "store"]
