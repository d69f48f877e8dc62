"""What the gates of ``haggle host`` and ``haggis teach`` share."""

import logging

from haggis_host.storage import StorageError, Store

#: Where the browser keeps the host's key.
KEY = "haggis.host.key"


def open_store() -> Store | None:
    """The refusal names a path, so it is for the terminal and not for a visitor."""
    try:
        return Store()
    except StorageError as error:
        logging.getLogger("haggis").error("%s", error)
        return None
