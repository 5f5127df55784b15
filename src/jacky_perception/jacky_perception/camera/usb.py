"""What the kernel says of a Kinect v2 on the USB."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from jacky_common.findings import Finding

VENDOR = "045e"
PRODUCTS = ("02c4", "02d8")
USB_3 = 5000  # megabits a second

_RULE = "Copy libfreenect2's platform/linux/udev/90-kinect2.rules to /etc/udev/rules.d, and plug the Kinect in again."


def findings(root: Path = Path("/")) -> Iterator[Finding]:
    if (kinect := _plugged_in(root)) is None:
        yield Finding("Kinect USB", "warning", "No Kinect v2 is plugged in.", "Jacky will see once one is.")
        permitted = _has_rule(root)
    else:
        speed, node = kinect
        if speed < USB_3:
            yield Finding("Kinect USB", "warning", f"The Kinect is on a port of {speed:g} Mbit/s.", "It needs USB 3.")
        else:
            yield Finding("Kinect USB", "ok", f"plugged in at {speed:g} Mbit/s")
        permitted = os.access(node, os.R_OK | os.W_OK)
    if permitted:
        yield Finding("Kinect udev rule", "ok", "this user may open the Kinect")
    else:
        yield Finding("Kinect udev rule", "warning", "No udev rule lets this user open the Kinect.", _RULE)


def trouble() -> str:
    """The first thing that is wrong, with its cure; empty if nothing is."""
    return next((f"{finding.detail} {finding.cure}" for finding in findings() if finding.level != "ok"), "")


def _plugged_in(root: Path) -> tuple[float, Path] | None:
    for device in root.glob("sys/bus/usb/devices/*"):
        with suppress(OSError, ValueError):  # interfaces have no such files, and a device may go at any time
            names = ("idVendor", "idProduct", "speed", "busnum", "devnum")
            vendor, product, speed, bus, number = ((device / name).read_text().strip() for name in names)
            if vendor == VENDOR and product in PRODUCTS:
                return float(speed), root / f"dev/bus/usb/{int(bus):03}/{int(number):03}"
    return None


def _has_rule(root: Path) -> bool:
    for folder in ("etc", "lib", "usr/lib"):
        for file in root.glob(f"{folder}/udev/rules.d/*.rules"):
            with suppress(OSError):
                if VENDOR.encode() in (rules := file.read_bytes()) and PRODUCTS[0].encode() in rules:
                    return True
    return False
