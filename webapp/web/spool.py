"""Bodies on their way in or out. A slow network may keep one for minutes, so large ones go to disk."""

import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from webapp.pool.calls import Broken, Busy

IN_MEMORY = 64 * 1024
ON_DISK = 2 * 2**30  # for all of a worker's spools together


class Spool(tempfile.SpooledTemporaryFile[bytes]):
    _lock, _total = threading.Lock(), 0

    def __init__(self) -> None:
        super().__init__(IN_MEMORY)
        self.size = self._charged = 0

    @classmethod
    def of(cls, chunks: Iterable[bytes]) -> Spool:
        spool = cls()
        try:
            for chunk in chunks:
                spool.write(chunk)
        except BaseException:
            spool.close()
            raise
        spool.seek(0)
        return spool

    def write(self, data: Any) -> int:
        self.size = max(self.size, self.tell() + len(data))
        if self.size > IN_MEMORY:
            self._charge(self.size)
        try:
            count = super().write(data)
            self.flush()
        except OSError as error:  # the disk is full, or no more files can be opened
            raise Broken(f"a temporary file cannot be written ({error.strerror})") from error
        return count

    def close(self) -> None:
        self._charge(0)
        with suppress(OSError):  # what could not be written is not wanted any more
            super().close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def _charge(self, size: int) -> None:
        with Spool._lock:
            if Spool._total - self._charged + size > ON_DISK:
                raise Busy
            Spool._total += size - self._charged
            self._charged = size
