"""Other robots' tokens."""

from jacky_console.commands.memory_verbs.session import Session


def tokens(session: Session) -> None:
    arguments = session.arguments
    if arguments.action == "add":
        made = session.curate("grant", robot=arguments.robot, read_only=arguments.read_only)
        session.tell(made, f"{made['token']}\nIt opens the workspace {made['workspace']}, and is not shown again.")
    elif arguments.action == "revoke":
        session.tell(session.curate("revoke", robot=arguments.robot), f"The token of {arguments.robot} is revoked.")
    else:
        granted = session.curate("tokens")["tokens"]
        for row in granted:
            session.tell(
                row, f"{row['robot']}: workspace {row['workspace']}{', read-only' if row['read_only'] else ''}"
            )
        if not granted and not arguments.json:
            print("No robot has a token. `jacky memory tokens add NAME` makes one.")
