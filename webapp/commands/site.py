"""The commands that run and look after a site."""

from __future__ import annotations

import argparse


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    serve = commands.add_parser("serve", help="serve the web app (the default)")
    serve.add_argument(
        "--host", type=_address, default="127.0.0.1", help="0.0.0.0 lets other devices connect"
    )
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    serve.add_argument(
        "--hosted",
        action="store_true",
        help="behind one HTTPS proxy, on a disk that may be wiped: store only where told to",
    )
    _add_data_dir(serve)
    serve.set_defaults(run=_serve)


def _add_data_dir(command: argparse.ArgumentParser) -> None:
    command.add_argument("--data-dir", metavar="DIR", help="where the database is kept")


def _address(host: str) -> str:
    import socket

    try:
        return host if ":" in host else socket.gethostbyname(host)
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{host} is not an address of this machine") from error


def _serve(options: argparse.Namespace) -> None:
    from webapp.server import serve
    from webapp.settings import Settings, database_url

    url = database_url(options.data_dir, options.hosted)
    serve(Settings(options.host, options.port, url, options.hosted))
