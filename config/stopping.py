"""Hearing that the window has closed, or that the system wants Countup to stop."""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable

CTRL_CLOSE_EVENT = 2  # those below it are Ctrl-C and Ctrl-Break; those above, logoff and shutdown
WINDOWS_WAITS_SECONDS = 5

_console_handlers: list[object] = []  # Windows holds only their addresses


def on_close(stop: Callable[[], None]) -> None:
    """For the rest of the process, since a closing terminal can hang up twice."""
    if threading.current_thread() is not threading.main_thread():  # under runserver's reloader
        return
    signal.signal(signal.SIGTERM, lambda *_: stop())
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, lambda *_: stop())

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
        def handler(event: int) -> bool:
            return console_event(event, stop)

        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, lambda *_: stop())


def console_event(event: int, stop: Callable[[], None]) -> bool:
    """On a thread of its own. Windows ends the process as soon as a close has been handled."""
    if event < CTRL_CLOSE_EVENT:
        return False
    stop()
    time.sleep(WINDOWS_WAITS_SECONDS)
    return True
