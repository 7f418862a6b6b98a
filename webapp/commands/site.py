"""The commands that run and look after a site."""

from __future__ import annotations

import argparse
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from webapp.words import InputError

if TYPE_CHECKING:
    from sqlalchemy import Engine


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
    serve.add_argument(
        "--debug", action="store_true", help="restart on an edit, and show tracebacks"
    )
    _add_data_dir(serve)
    serve.set_defaults(run=_serve)
    for name, argument, summary, run in (
        ("backup", "FILE", "write the whole database to a new file, even while serving", _backup),
        ("restore", "FILE", "load a backup into an empty site", _restore),
        (
            "reset-password",
            "USER",
            "give an instructor or assistant a new password",
            _reset_password,
        ),
    ):
        command = commands.add_parser(name, help=summary)
        command.add_argument("subject", metavar=argument)
        _add_data_dir(command)
        command.set_defaults(run=run)


def _add_data_dir(command: argparse.ArgumentParser) -> None:
    command.add_argument("--data-dir", metavar="DIR", help="where the database is kept")


def _address(host: str) -> str:
    import socket

    try:
        return host if ":" in host else socket.gethostbyname(host)
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{host} is not an address of this machine") from error


def _serve(options: argparse.Namespace) -> None:
    from webapp.settings import Settings, database_url

    if options.debug:
        from webapp.server.debug import serve
    else:
        from webapp.server import serve
    url = database_url(options.data_dir, options.hosted)
    serve(Settings(options.host, options.port, url, options.hosted))


def _database(options: argparse.Namespace) -> AbstractContextManager[Engine]:
    from webapp.course import database
    from webapp.settings import database_url

    return database.opened(database_url(options.data_dir) or "")


def _backup(options: argparse.Namespace) -> None:
    from webapp.course import backup

    with _database(options) as engine:
        backup.back_up(engine, Path(options.subject))
    print(f"Saved {options.subject}. It holds personal data, so keep it private.")


def _restore(options: argparse.Namespace) -> None:
    from webapp.course import backup

    with _database(options) as engine:
        backup.restore(engine, Path(options.subject))
    print("Restored. Start the server, or restart it if it is running.")


def _reset_password(options: argparse.Namespace) -> None:
    from sqlalchemy.orm import Session

    from webapp.course import accounts, tokens

    with _database(options) as engine, Session(engine) as db:
        account = accounts.of(db, accounts.find_staff(db, options.subject))
        if not account:
            raise InputError(
                f"There is no instructor or assistant with the user name {options.subject}."
            )
        password = tokens.readable_token(12)
        accounts.set_password(db, account, accounts.new_password({"password": password}))
        code = accounts.issue_code(account, datetime.now(UTC))
        db.commit()
    print(f"If wrong passwords hold up the sign-in, use the personal code {code} under Courses.")
    print(f"The new password is {password}")
