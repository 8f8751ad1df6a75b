"""The production server: waitress, set up for many phones on a poor network."""

import socket
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from waitress.server import create_server

LARGEST_UPLOAD = 512 * 1024 * 1024


def closing_each_connection(application: WSGIApplication) -> WSGIApplication:
    """Make waitress hang up after each reply, since idle phones would use up its connections.

    It has no option for that, but does so whenever a reply's length is unknown.
    """

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None, /) -> Any:
            return start_response(status, [h for h in headers if h[0].lower() != "content-length"], exc_info)

        # Handed a file, waitress would measure it.
        environ.pop("wsgi.file_wrapper", None)
        return application(environ, start)

    return wrapped


def reporting_writes(application: WSGIApplication, report: Callable[[], None]) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None, /) -> Any:
            if environ["REQUEST_METHOD"] == "POST" and status < "400":
                report()
            return start_response(status, headers, exc_info)

        return application(environ, start)

    return wrapped


def create(application: WSGIApplication, listener: socket.socket) -> Any:
    """A server to `run()`, until Ctrl-C."""
    proxy: dict[str, Any] = {}
    if settings.PUBLIC_URL:
        proxy["trusted_proxy"] = settings.PROXY_ADDRESS
        proxy["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    return create_server(
        closing_each_connection(application),
        sockets=[listener],
        ident="Scorekeeper",
        threads=4,
        # Below the 256 open files that macOS allows, with stalled phones dropped quickly.
        connection_limit=200,
        channel_timeout=5,
        cleanup_interval=1,
        backlog=1024,
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_UPLOAD,
        **proxy,
    )
