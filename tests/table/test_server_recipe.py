"""The manual's server, run as it is printed, on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

import poker_rules

PAGE = Path(__file__).parents[2] / "docs" / "server.md"


class Room(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def start(self, seconds_to_act=60):
        program = re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
        program = program.replace("SECONDS_TO_ACT = 60", f"SECONDS_TO_ACT = {seconds_to_act}")
        (self.folder / "server.py").write_text(program, "utf-8")
        environment = os.environ | {"PYTHONPATH": str(Path(poker_rules.__file__).parents[1])}
        command = [sys.executable, "server.py", "game.json"]
        self.process = self.enter_context(
            subprocess.Popen(command, cwd=self.folder, env=environment, stdout=subprocess.PIPE)
        )
        self.callback(self.process.kill)
        self.port = int(self.process.stdout.readline())

    def kill(self):
        self.process.kill()
        self.process.wait()

    def client(self):
        connection = self.enter_context(socket.create_connection(("127.0.0.1", self.port), 60))
        return Client(self.enter_context(connection.makefile("rwb")))


class Client:
    def __init__(self, stream):
        self.stream = stream

    def ask(self, **request):
        self.stream.write(json.dumps(request).encode() + b"\n")
        self.stream.flush()
        return self.hear()

    def hear(self):
        return json.loads(self.stream.readline())


@pytest.mark.slow
def test_a_server_killed_mid_hand_carries_on_from_its_save(tmp_path):
    tokens = {"ann": "a" * 32, "bob": "b" * 32}
    with Room(tmp_path) as room:
        room.start()
        clients = {name: room.client() for name in tokens}
        for name, client in clients.items():
            client.ask(name=name, token=tokens[name])
        clients["ann"].hear()
        dealt = {"ann": clients["ann"].ask(do="deal"), "bob": clients["bob"].hear()}
        for message in dealt.values():
            cards = [e["cards"] for e in message["events"] if e["type"] == "hole_cards_dealt"]
            assert sorted(cards) == [[], message["view"]["cards"]]
        first, seen = dealt["ann"]["view"]["to_act"], dealt["ann"]["view"]["last_event"]
        [second] = set(tokens) - {first}
        raising = {"do": "act", "action": "raise to 6", "expected": seen}
        assert clients[second].ask(**raising)["error"] == "out_of_turn"
        clients[first].ask(**raising)

        room.kill()
        room.start()
        assert room.client().ask(name="ann", token="x" * 32)["error"] == "bad_request"
        clients = {name: room.client() for name in tokens}
        for name, client in clients.items():
            back = client.ask(name=name, token=tokens[name], since=seen)
            assert [event["action"] for event in back["events"]] == [{"kind": "raise", "amount": 6}]
            assert back["view"]["cards"] == dealt[name]["view"]["cards"]
        assert clients[first].ask(**raising)["error"] == "stale_request"
        assert clients[first].ask(do="void_hand")["error"] == "bad_request"
        view = clients[second].ask(do="act", action="call", expected=seen + 1)["view"]
        assert (len(view["board"]), view["pots"][0]["amount"]) == (3, 12)

        # From here on nobody answers, and the timer checks the hand down.
        room.kill()
        room.start(seconds_to_act=0.01)
        watcher = room.client()
        view = watcher.ask(name="ann", token=tokens["ann"])["view"]
        while view["to_act"]:
            view = watcher.hear()["view"]
        assert len(view["board"]) == 5
        assert sum(seat["stack"] for seat in view["seats"] if seat) == 400


@pytest.mark.slow
def test_a_request_that_cannot_be_saved_is_refused_and_the_game_goes_on(tmp_path):
    in_the_way = tmp_path / "game.json.new"
    with Room(tmp_path) as room:
        room.start()
        clients = {"ann": room.client(), "bob": room.client()}
        clients["ann"].ask(name="ann", token="a" * 32)
        in_the_way.mkdir()
        assert clients["bob"].ask(name="bob", token="x" * 32)["error"] == "not_saved"
        in_the_way.rmdir()
        clients["bob"].ask(name="bob", token="b" * 32)
        clients["ann"].hear()
        view = clients["ann"].ask(do="deal")["view"]
        clients["bob"].hear()
        first, [second] = view["to_act"], set(clients) - {view["to_act"]}
        chosen = clients[second].ask(do="act_in_advance", choice="call_any")
        assert (chosen["events"], chosen["view"]["advance_action"]) == ([], "call_any")

        action = {"kind": "raise", "amount": 6}
        raising = {"do": "act", "action": action, "expected": view["last_event"]}
        in_the_way.mkdir()
        assert clients[first].ask(**raising)["error"] == "not_saved"
        in_the_way.rmdir()
        assert clients[first].ask(**raising)["view"]["pots"][0]["amount"] == 12
