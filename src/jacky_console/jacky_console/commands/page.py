"""`jacky page`: the owner's link to the web page, and guests' links."""

import argparse
import sys
from collections.abc import Callable

import segno

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.settings import Settings
from jacky_console.graph.client import Client, add_options, emit
from jacky_console.page import capabilities, link
from jacky_console.page.settings import PAGE, PROXY_HOST


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "verb",
        nargs="?",
        choices=tuple(_VERBS),
        default="link",
        help="link: print yours (the default); phone: as a QR code; renew: replace it; add, list, revoke: guests'",
    )
    parser.add_argument("guest", nargs="?", default="", metavar="GUEST", help="a name, for add and revoke")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if bool(arguments.guest) != (arguments.verb in ("add", "revoke")):
        raise JackyError(f"Write `jacky page {arguments.verb}{'' if arguments.guest else ' GUEST'}`.")
    arguments.guest = arguments.guest.lower()
    _VERBS[arguments.verb](arguments)
    return 0


def _link(arguments: argparse.Namespace) -> None:
    with Client(arguments) as client:
        found = link.owner_link(client)
    _tell(arguments, {"link": found, "workspace": paths.OWNER}, found)


def _phone(arguments: argparse.Namespace) -> None:
    if not (found := link.by_proxy(Settings(link.NODE, PAGE)[PROXY_HOST])):
        raise JackyError("A phone needs an HTTPS proxy, and its name in the setting proxy_host. See docs/phone.md.")
    if sys.stdout.isatty() and not arguments.json:
        segno.make_qr(found).terminal(compact=True)
    _tell(arguments, {"link": found, "workspace": paths.OWNER}, found)


def _renew(arguments: argparse.Namespace) -> None:
    capabilities.renew_owner()
    _tell(arguments, {"renewed": True}, "Your old link is revoked. `jacky page` prints the new one.")


def _add(arguments: argparse.Namespace) -> None:
    with Client(arguments) as client:
        made = link.new_guest_link(client, arguments.guest)
    guest = _guest(arguments.guest)
    _tell(arguments, {**guest, "link": made}, made)
    if not arguments.json:
        print(f"It opens the workspace {guest['workspace']}, and is not shown again.", file=sys.stderr)


def _list(arguments: argparse.Namespace) -> None:
    guests = sorted(known.guests) if (known := capabilities.read()) else []
    for guest in map(_guest, guests):
        _tell(arguments, guest, "{guest}: workspace {workspace}".format(**guest))
    if not guests and not arguments.json:
        print("No guest has a link. `jacky page add GUEST` makes one.")


def _revoke(arguments: argparse.Namespace) -> None:
    capabilities.revoke_guest(arguments.guest)
    guest = _guest(arguments.guest)
    told = "The link of {guest} is revoked. `jacky memory forget --all --workspace {workspace}` erases their memory."
    _tell(arguments, guest, told.format(**guest))


def _guest(name: str) -> dict[str, str]:
    return {"guest": name, "workspace": capabilities.workspace_of(name)}


def _tell(arguments: argparse.Namespace, record: object, text: str) -> None:
    if arguments.json:
        emit(record)
    else:
        print(text)


_VERBS: dict[str, Callable[[argparse.Namespace], None]] = {
    "link": _link,
    "phone": _phone,
    "renew": _renew,
    "add": _add,
    "list": _list,
    "revoke": _revoke,
}
