"""The pool lives in the server's first process, and its workers reach it over a private socket."""

import threading
import time
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from multiprocessing import AuthenticationError, current_process
from multiprocessing.connection import Client, Connection, Listener

from webapp.pool import Pool, calls


@dataclass(frozen=True)
class RemotePool:
    address: str

    def run(self, call: bytes, seconds: float) -> Generator[bytes]:
        try:
            with Client(self.address, authkey=current_process().authkey) as connection:
                connection.send(seconds)
                connection.send_bytes(call)
                yield from iter(connection.recv_bytes, calls.END)
        except (EOFError, OSError) as error:  # such as having no file descriptor to spare
            raise calls.Broken(f"the pool cannot be reached ({error!r})") from error


def share(pool: Pool) -> RemotePool:
    listener = Listener(backlog=128, authkey=current_process().authkey)
    threading.Thread(target=_accept, args=(listener, pool), daemon=True).start()
    return RemotePool(str(listener.address))


def _accept(listener: Listener, pool: Pool) -> None:
    while True:
        try:
            threading.Thread(target=_relay, args=(listener.accept(), pool), daemon=True).start()
        except EOFError, OSError, AuthenticationError:
            time.sleep(0.01)  # in case it is for want of a file descriptor


def _relay(connection: Connection, pool: Pool) -> None:
    with connection, suppress(EOFError, OSError):  # a worker that hangs up stops its call
        seconds = connection.recv()
        try:
            with closing(pool.run(connection.recv_bytes(), seconds)) as messages:
                for message in messages:
                    connection.send_bytes(message)
        except (calls.Busy, calls.Overrun) as error:
            connection.send_bytes(calls.failure(error))
        connection.send_bytes(calls.END)
