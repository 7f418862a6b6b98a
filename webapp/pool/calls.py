"""A call and its reply, as they pass between processes.

A call is a plain function and its arguments. It may be stopped and started again, so it must change
nothing. Its reply is a message for each value that it yields, and one more if it fails.
"""

import pickle
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import Any, Protocol

from webapp.words import InputError

END = b""  # follows the last message on a pipe


class Busy(Exception):
    """There is no room for this just now, and there may be in a moment."""


class Broken(Busy):
    """Busy for a reason that may last, and so belongs in the log. Its text holds none of the user's."""


class Overrun(Exception):
    """The call was stopped, since it took more time or memory than any may."""


class Crash(Exception):
    """A bug in a call. Its text says where, and holds none of the user's."""


class Runner(Protocol):
    def run(self, call: bytes, seconds: float) -> Generator[bytes]: ...


def stream[T](
    pool: Runner, seconds: float, function: Callable[..., Iterable[T]], *arguments: object
) -> Iterator[T]:
    with closing(pool.run(pickle.dumps((function, arguments)), seconds)) as messages:
        for message in messages:
            value, error = pickle.loads(message)
            if error:
                raise error
            yield value


def answer(call: bytes) -> Iterator[bytes]:
    """The helper's side of `stream`."""
    try:
        function, arguments = pickle.loads(call)
        for value in function(*arguments):
            yield pickle.dumps((value, None))
    except InputError as error:
        yield failure(error)
    except MemoryError:
        yield failure(Overrun())
    except Exception as error:
        yield failure(Crash(place_of(error)))


def failure(error: Exception) -> bytes:
    return pickle.dumps((None, error))


def place_of(error: Any) -> str:
    """Its kind and its traceback, but not its message, which can hold a token or an answer."""
    inner = f"\n{error}" if isinstance(error, Crash) else ""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}{inner}"
