"""Whether this machine has a card for profile gpu."""

import ctypes
from contextlib import suppress

from jacky_common.errors import JackyError

LIBRARY = "libnvidia-ml.so.1"


def require() -> int:
    """The number of cards, by the driver's own management library."""
    count = ctypes.c_uint(0)
    with suppress(OSError):
        library = ctypes.CDLL(LIBRARY)
        if not library.nvmlInit_v2():
            library.nvmlDeviceGetCount_v2(ctypes.byref(count))
            library.nvmlShutdown()
    if not count.value:
        raise JackyError("Profile gpu needs an NVIDIA card and its driver, and none answers. Here the choice is cpu.")
    return count.value
