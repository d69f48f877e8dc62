"""A league of the bots in a folder, each in a process of its own."""

from haggis_host.league.running import run_folder

__all__ = ["run_folder"]
