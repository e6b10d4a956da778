"""Serve the explorer on the loopback address, from a thread of this process."""

import errno
import importlib
import socket
import threading
import webbrowser
from typing import Self

from wordstats.corpus import Corpus
from wordstats.errors import ResourceError, SettingsError, import_extra
from wordstats.explorer.shelf import Shelf
from wordstats.explorer.site import Site
from wordstats.settings import whole_number

# The same port each time keeps bookmarks working.
USUAL_PORT = 8642


def listen(port: int | None) -> socket.socket:
    """Also checks the extra, so that neither fails only after a long build."""
    for module in ("starlette", "uvicorn"):
        import_extra(module, "explore", "The explorer")
    wanted = USUAL_PORT if port is None else whole_number("port", port, 0, 65_535)
    try:
        return socket.create_server(("127.0.0.1", wanted))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error})"
        raise ResourceError(
            f"Port {port} {cause}.", "Choose another {port}, or leave it out for a free one."
        ) from error


class Explorer:
    """A running explorer. It ends with `close()`, or with the program.

    Its `url`, which is also its `address`, has the secret without which it shows nothing.
    """

    def __init__(
        self, served: Corpus | Shelf, listener: socket.socket, browser: bool, timeout: float
    ) -> None:
        if not isinstance(timeout, int | float) or not timeout > 0:
            listener.close()
            raise SettingsError(f"timeout is a number of seconds above 0, not {timeout!r}.")
        uvicorn = importlib.import_module("uvicorn")
        from wordstats.explorer.app import create_app  # needs the extra

        shelf = served if isinstance(served, Shelf) else Shelf.of(served)
        self._site = Site.around(shelf)
        port = listener.getsockname()[1]
        self.url = self.address = f"http://127.0.0.1:{port}/?token={self._site.secret}"
        config = uvicorn.Config(
            create_app(self._site, timeout),
            log_config=None,
            access_log=False,
            lifespan="off",
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        if browser:
            webbrowser.open(self.address)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Explorer at {self.address}>"

    def _repr_html_(self) -> str:
        return f'<a href="{self.address}" target="_blank">The explorer is at {self.url}</a>'

    def wait(self) -> None:
        """Until it is closed, or Ctrl-C."""
        while self._thread.is_alive():
            self._thread.join(0.5)

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()
        self._site.close()
