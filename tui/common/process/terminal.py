"""Whether a standard stream is a terminal."""

import os
import sys


def is_terminal(fd: int) -> bool:
    if sys.platform == "win32" and os.isatty(fd):
        # There `isatty` is true of every character device, NUL included.
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(fd)), ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return os.isatty(fd)
