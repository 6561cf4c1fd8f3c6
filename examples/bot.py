"""Plays one round of survival, in the public room or in the room with the given code:

    python3 examples/bot.py ws://localhost:2280/ws [CODE]

It needs websocket-client from PyPI, which is python3-websocket in Debian.
"""

import json
import random
import sys

import websocket


def choose(state):
    """Steps at once while it has a life to spare, and later only if it is next to be pushed."""
    room = state["room"]
    me = next(player for player in state["standings"] if player["name"] == room["you"])
    if me["lives"] > 1 or room["pushed"] == room["you"]:
        return random.choice("UD")
    return "W"


def receive():
    message = socket.recv()
    if not message:
        sys.exit(f"the server closed the socket: {state.get('end')}")
    state.update(json.loads(message))  # each message changes some of the fields


def send(line):
    sent = state["ack"] + 1
    socket.send(line)
    while state["ack"] < sent:
        receive()


if len(sys.argv) < 2:
    sys.exit(__doc__)
socket = websocket.create_connection(sys.argv[1])
state = {"ack": 0}
send("/bot on")
send(f"/join {sys.argv[2]}" if len(sys.argv) > 2 else "/survival")
while not state["result"]:
    if not state["room"]:
        sys.exit(f"not in a room: {state['text']}")
    if state["progress"]["may_move"]:
        send(choose(state))
    else:
        receive()
print(*state["result"]["lines"], sep="\n")
