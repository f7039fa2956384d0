"""The processes behind ``--jobs``. None outlives the command, however it ends."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any

#: The most processes that Python's pool accepts on Windows.
_MOST_ON_WINDOWS = 61


class Workers(ProcessPoolExecutor):
    """A pool of up to one process a core; 0 jobs is that many.

    Only the end of its ``with`` block cancels work: Python 3.11's pool prints a traceback if a
    worker dies after anyone else has cancelled a future.
    """

    def __init__(self, jobs: int, *, print_to_stderr: bool = False) -> None:
        most = os.cpu_count() or 1
        if sys.platform == "win32":
            most = min(most, _MOST_ON_WINDOWS)
        self.count = min(jobs or most, most)
        super().__init__(self.count, initializer=_start, initargs=(print_to_stderr,))

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        return _Ticket(super().submit(fn, *args, **kwargs))

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error:  # a worker may be busy for good, in a bot that hangs
            for process in list(self._processes.values()):
                process.kill()
            # The pool would wait for ever for the rest of a result that one was sending.
            self._result_queue._writer.close()  # type: ignore[attr-defined]
        self.shutdown(cancel_futures=True)


class _Ticket:
    """A future that cannot be cancelled."""

    def __init__(self, future: Future[Any]) -> None:
        self.result = future.result

    def cancel(self) -> bool:
        return False


def _start(print_to_stderr: bool) -> None:
    # A signal may reach the workers too, and should end them without a traceback each.
    for name in "SIGINT", "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and callable(signal.getsignal(getattr(signal, name))):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if print_to_stderr:
        sys.stdout = sys.stderr


def _end_with_parent() -> None:
    """A command that is killed outright cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
