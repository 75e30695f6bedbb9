"""Plays one of the table's programs: `adapter.py NAME [--fixed]`."""

import json
import sys

from parts import Message, Player
from table import BUGS


def serve(kind: type[Player], fixed: bool) -> None:
    """Speaks the plain protocol, or the split one if `start` asks for it."""
    player: Player
    for line in sys.stdin:
        message: Message = json.loads(line)
        step = message["type"]
        if step == "start":
            player = kind(message, fixed)
        elif step in ("observe", "learn"):
            player.learn(message["action"], message["reward"], message.get("features", []))
        if step == "choose":
            reply = player.reply(message.get("features", []))
        elif step == "observe" or (step == "start" and not message.get("split")):
            reply = player.reply([])
        else:
            reply = {}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(BUGS[sys.argv[1]].player, fixed="--fixed" in sys.argv)
