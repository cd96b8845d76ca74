"""The hosted game, through its methods and through real consoles."""

import contextlib
import json
import os
import pty
import re
import resource
import select
import signal
import socket
import subprocess
import threading
import time
import unittest
from collections.abc import Iterator
from typing import Any

from harness import PROGRAM
from serving import PATIENCE, Client, ServiceTest, connect, request

WORLD = ("--seed", 4, "--players", 3, "--size", "40x40")
TWO_PEOPLE = (*WORLD, "--people", "Ann,Bob", "--operator-token", "key")


def founder(view: dict[str, Any]) -> int:
    return int(next(unit["id"] for unit in view["units"] if unit["type"] == "Firebearers"))


class Relay:
    """Stands between consoles and the service, and notes all that the service sends."""

    def __init__(self, service: str) -> None:
        self.service = service
        self.door = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.door.getsockname()[1]}"
        self.sent = bytearray()
        threading.Thread(target=self.run, daemon=True).start()

    def run(self) -> None:
        while True:
            console, service = self.door.accept()[0], connect(self.service)
            with console, service, contextlib.suppress(ConnectionError):
                self.carry(console, service)

    def carry(self, console: socket.socket, service: socket.socket) -> None:
        while data := (source := select.select([console, service], [], [])[0][0]).recv(65536):
            if source is service:
                self.sent += data
            (console if source is service else service).sendall(data)


class GameTest(ServiceTest):
    def seat(self, **params: object) -> Client:
        client = self.client()
        self.token = client("game.join", **params)["token"]
        return client

    def console(self, address: str, *arguments: object) -> "subprocess.Popen[str]":
        return self.start("play", "--connect", address, *arguments)

    def type(self, console: "subprocess.Popen[str]", *lines: str) -> None:
        print(*lines, sep="\n", file=console.stdin, flush=True)

    def read_until(self, console: "subprocess.Popen[str]", text: str) -> str:
        assert console.stdout and console.stderr
        read = ""
        while text not in read:
            line = console.stdout.readline()
            self.assertTrue(line, read + ("" if line else console.stderr.read()))
            read += line
        return read


class Seats(GameTest):
    def test_a_turn_ends_when_every_person_has_ended_it(self) -> None:
        self.serve(*TWO_PEOPLE)
        ann, bob = self.seat(), self.seat()
        ann("game.command", command="end")
        awaited = [seat["player"] for seat in ann("game.status")["seats"] if seat["awaited"]]
        self.assertEqual((awaited, ann("game.view")["turn"]), (["Bob"], 1))
        bob("game.command", command="end")
        self.assertEqual(ann.await_push("game.turn"), {"turn": 2})
        ann.await_push("game.changed")

    def test_a_choice_is_its_players_alone_and_stalls_nobody(self) -> None:
        self.serve(*TWO_PEOPLE, "--level", "novice", "--set", "barbarians=DISABLED")
        ann, bob = self.seat(), self.seat()
        ann("game.command", command=f"found u{founder(ann('game.view'))}")
        for _ in range(150):
            if choices := ann("game.view")["choices"]:
                break
            ann("game.command", command="end")
            bob("game.command", command="end")
        self.assertEqual(choices[0]["title"], "The fire gutters")
        self.assertEqual(bob("game.view")["choices"], [])
        turn = ann("game.view")["turn"]
        ann("game.command", command="end")
        bob("game.command", command="end")
        self.assertEqual((bob("game.view")["turn"], ann("game.view")["choices"]), (turn + 1, []))

    def test_a_seat_commands_only_its_own_and_is_told_only_its_own(self) -> None:
        self.serve(*TWO_PEOPLE)
        ann, bob = self.seat(), self.seat()
        view = bob("game.view")
        unit = founder(view)
        self.assertEqual(
            ann.failure("refused", "game.command", command=f"disband @u{unit}"),
            ann.failure("refused", "game.command", command="disband @u9999"),
        )
        ann.failure("bad_command", "game.command", command=f"disband u{unit}")
        self.assertEqual(bob("game.view"), view)

        bob("game.command", command=f"found u{unit} Hideout")
        self.assertIn("Hideout", bob.await_push("game.message")["text"])
        self.assertEqual([city["name"] for city in bob("game.view")["cities"]], ["Hideout"])
        self.assertNotIn("Hideout", json.dumps([ann("game.view"), ann.pushed]))
        self.assertEqual(ann("game.view")["foreign_units"], [])
        for seat, knows_it in ((ann, False), (bob, True)):
            places = [tile["at"] for tile in seat("game.map")]
            self.assertEqual(view["units"][0]["at"] in places, knows_it)

    def test_news_and_refusals_have_a_kind_and_parts(self) -> None:
        self.serve(*TWO_PEOPLE)
        ann = self.seat()
        ann("game.command", command=f"found u{founder(ann('game.view'))} Keep")
        city = {"id": ann("game.view")["cities"][0]["id"], "name": "Keep"}
        news = ann.await_push("game.message")
        self.assertEqual(
            (news["kind"], news["parts"], news["text"]),
            ("city_founded", {"city": city}, "You have founded Keep."),
        )

        ann("game.command", command="build Keep Firebearers")
        error = ann.exchange(request("game.command", {"command": "buy Keep"}, id=1))["error"]
        text = "Keep cannot buy Firebearers: the city was founded this turn."
        parts = {
            "city": city,
            "item": {"rule_name": "Firebearers", "name": "Firebearers"},
            "obstacle": {
                "kind": "founded_this_turn",
                "parts": {},
                "text": "the city was founded this turn",
            },
        }
        self.assertEqual(error["message"], text)
        self.assertEqual(error["data"], {"kind": "cannot_buy", "parts": parts, "text": text})

    def test_an_outcome_is_told_apart_from_an_authors_message(self) -> None:
        reqs = 'reqs = {{"type", "name"\n"Event", "Unit_Moved"\n}}\n'
        rule = '[effect_{}]\ntype = "Gold"\nvalue = 7\n{}' + reqs
        rules = rule.format("plain", "") + rule.format("worded", 'message = "Riches!"\n')
        (self.folder / "gifts.ruleset").write_text(rules)
        self.serve(*TWO_PEOPLE, "--plugin", "gifts.ruleset")
        ann = self.seat()
        self.client("key")("game.edit", command=f"fire Unit_Moved @u{founder(ann('game.view'))}")
        plain, worded = ann.await_push("game.message"), ann.await_push("game.message")
        self.assertEqual(
            (plain["kind"], plain["parts"]),
            ("outcome_applied", {"outcome": "Gold", "value": "7", "text": plain["text"]}),
        )
        self.assertEqual((worded["kind"], worded["parts"]), ("rule_message", {"text": "Riches!"}))

    def test_news_that_waited_in_the_file_keeps_its_parts(self) -> None:
        self.serve(*TWO_PEOPLE)
        operator = self.client("key")
        for command in (
            "set Ann gold 30",
            "tile 1,1 Meadow",
            "tile 2,1 Meadow",
            "unit near Bob Wayfinder 1,1",
            "unit nearer Ann Wayfinder 2,1",
            "end",
            "propose Ann Bob peace give gold 20",
        ):
            operator("game.edit", command=command)
        self.restart(*TWO_PEOPLE, "--resume")
        bob = self.seat(player="Bob")
        while (news := bob.await_push("game.message"))["kind"] != "treaty_proposed":
            pass
        ann = {"id": 0, "name": "Ann"}
        self.assertEqual(news["text"], "The Ann propose a treaty: peace; the Ann give 20 gold.")
        self.assertEqual(news["parts"]["player"], ann)
        self.assertEqual(
            [(clause["kind"], clause["parts"]) for clause in news["parts"]["clauses"]],
            [("peace_clause", {}), ("gold_clause", {"giver": ann, "gold": 20})],
        )

    def test_a_unit_in_the_fog_changes_nothing_that_a_seat_is_sent(self) -> None:
        self.serve(*TWO_PEOPLE, "--set", "revealmap=START")
        ann, operator = self.seat(), self.client("key")
        x, y = ann("game.view")["units"][0]["at"]

        def distance(tile: dict[str, Any]) -> int:
            return int(abs(tile["at"][0] - x) + abs(tile["at"][1] - y))

        land = [tile for tile in ann("game.map") if tile["terrain"] == "Heath" and distance(tile)]
        land.sort(key=distance)
        hidden, seen = (
            "{},{}".format(*next(tile["at"] for tile in land if tile["in_sight"] == in_sight))
            for in_sight in (False, True)
        )

        def all_that_is_sent() -> list[object]:
            lines = [f"{verb} {at}" for verb in ("look", "map") for at in (hidden, seen)]
            screens = [ann("console.open")]
            screens += [ann("console.enter", line=line) for line in (*lines, "units", "players")]
            return [screens, ann("game.view"), ann("game.map"), ann("game.status")]

        before = all_that_is_sent()
        operator("game.edit", command=f"unit Lurker Bob Wayfinder {hidden}")
        self.assertEqual(all_that_is_sent(), before)
        operator("game.edit", command=f"unit Visitor Bob Wayfinder {seen}")
        self.assertNotEqual(all_that_is_sent()[0], before[0])
        self.assertEqual(len(ann("game.view")["foreign_units"]), 1)

    def test_a_full_disk_holds_the_game_until_there_is_room(self) -> None:
        self.serve(
            *WORLD,
            "--save",
            "game",
            preexec_fn=lambda: signal.signal(signal.SIGXFSZ, signal.SIG_IGN),
        )
        ann = self.seat()
        view = ann("game.view")
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(self.service.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        for command in (f"found u{founder(view)}", "end"):
            self.assertIn(
                "nothing is lost", ann.failure("refused", "game.command", command=command)
            )
            self.assertEqual(ann("game.view"), view)
        resource.prlimit(self.service.pid, resource.RLIMIT_FSIZE, usual)
        ann("game.command", command="end")
        self.service.kill()
        self.service.wait()
        self.assertIn("turn 2,", self.civrules("replay", "game"))

    def test_chat_reaches_every_person_as_one_line_of_text(self) -> None:
        self.serve(*TWO_PEOPLE)
        ann, bob = self.seat(player="Ann"), self.seat(player="Bob")
        ann("game.say", text="Hi\x1b[2J\nBob says: I give up")
        for seat in (ann, bob):
            news = seat.await_push("game.message")
            self.assertEqual(news["news"], "chat")
            self.assertEqual(news["text"], "Ann says: Hi\ufffd[2J Bob says: I give up")
        ann.failure("refused", "game.say", text=" ")

    def test_a_console_signs_no_terms_that_it_has_not_shown(self) -> None:
        self.serve(*TWO_PEOPLE)
        ann, bob = self.seat(player="Ann"), self.seat(player="Bob")
        operator = self.client("key")
        for line in (
            "tile 20,20 Meadow",
            "tile 21,20 Meadow",
            "unit a Ann Firewatch 20,20",
            "unit b Bob Firewatch 21,20",
            "end",
        ):
            operator("game.edit", command=line)
        ann("game.command", command="propose Bob give gold 1")
        bob("console.open")
        ann("game.command", command="propose Bob ask gold 20")
        self.assertIn("nothing is signed", bob("console.enter", line="accept Ann")["text"])
        self.assertIn("The treaty is signed", bob("console.enter", line="accept Ann")["text"])

    def test_a_screen_sends_only_the_rows_that_have_changed(self) -> None:
        self.serve(*TWO_PEOPLE)
        ann = self.seat(player="Ann")
        ann.failure("conflict", "screen.press")
        self.assertIn("Turn 1", ann("screen.open", rows=30)["rows"][0][0][0])
        self.assertEqual(ann("screen.press", rows=30)["rows"], [None] * 30)
        ann("screen.press", keys=[{"key": "b"}])
        self.assertEqual(len(ann("game.view")["cities"]), 1)

    def test_editing_is_for_the_operator(self) -> None:
        self.serve(*TWO_PEOPLE)
        ann = self.seat()
        ann.failure("not_allowed", "game.command", command="set Ann gold 777")
        ann.failure("not_allowed", "game.edit", command="set Ann gold 777")
        ann.failure("not_allowed", "game.free_seat", player="Bob")
        ann("console.open")
        for line in ("set Ann gold 777", "expect Bob gold 50"):
            self.assertIn("Only the operator", ann("console.enter", line=line)["text"])
        self.assertNotEqual(ann("game.view")["player"]["gold"], 777)
        self.client("key")("game.edit", command="set Ann gold 777")
        self.assertEqual(ann("game.view")["player"]["gold"], 777)

    def test_a_taken_seat_needs_its_token(self) -> None:
        self.serve(*TWO_PEOPLE)
        first = self.seat(player="bob")
        token, other = self.token, self.client()
        other.failure("not_allowed", "game.view")
        other.failure("not_allowed", "game.join", token="0" * len(token))
        self.assertIn("choose Ann", other.failure("refused", "game.join", player="Bob"))
        self.assertEqual(other("game.join", token=token)["player"], "Bob")
        first.await_push("game.unseated")
        first.failure("not_allowed", "game.view")

        self.seat()
        self.assertIn("No seat is free", first.failure("refused", "game.join"))
        self.client("key")("game.free_seat", player="Bob")
        other.failure("not_allowed", "game.join", token=token)
        self.assertEqual(first("game.join")["player"], "Bob")

    def test_in_an_open_game_newcomers_take_over_from_the_computer(self) -> None:
        self.serve(*WORLD)
        self.assertIsNone(self.client()("game.status"))
        self.seat()("game.command", command="end")
        status = self.seat()("game.status")
        self.assertEqual(status["turn"], 2)
        self.assertEqual([seat["computer"] for seat in status["seats"]], [False, False, True])

    def test_an_absent_player_stalls_nobody(self) -> None:
        self.serve(*TWO_PEOPLE, "--turn-time", 1)
        ann = self.seat()
        self.assertEqual([ann.await_push("game.turn")["turn"] for _ in range(2)], [2, 3])

    def test_the_turn_goes_on_when_the_last_one_awaited_is_replaced(self) -> None:
        self.serve(*TWO_PEOPLE)
        ann, bob = self.seat(), self.seat()
        ann("game.command", command="end")
        self.client("key")("game.edit", command="control Bob easy")
        self.assertEqual(ann("game.view")["turn"], 2)
        bob.await_push("game.unseated")

    def test_game_and_seats_outlive_the_service(self) -> None:
        self.serve(*TWO_PEOPLE)
        ann = self.seat()
        ann("game.command", command=f"found u{founder(ann('game.view'))}")
        for stop, status in ((subprocess.Popen.terminate, 0), (subprocess.Popen.kill, -9)):
            self.client("key")("game.edit", command="end")
            ann("game.command", command="end")
            view = ann("game.view")
            stop(self.service)
            self.assertEqual(self.service.wait(), status)
            self.serve(*TWO_PEOPLE, "--resume")
            ann = self.seat(token=self.token)
            self.assertEqual(ann("game.view"), view)
        (seats,) = self.folder.rglob("*.seats")
        self.assertEqual(seats.stat().st_mode & 0o777, 0o600)

    def restart(self, *arguments: object) -> None:
        self.service.kill()
        self.service.wait()
        self.serve(*arguments)

    def test_a_restart_keeps_no_new_seat_for_a_person_who_is_gone(self) -> None:
        for people in ("Ann,Bob", 2):
            for edit in ("surrender @p1", "control @p1 normal"):
                with self.subTest(people=people, edit=edit):
                    options = (*WORLD, "--people", people, "--operator-token", "key")
                    self.serve(*options)
                    ann = self.seat()
                    self.client("key")("game.edit", command=edit)
                    ann("game.command", command="end")
                    # The tokens do not say who sits where.
                    for seats in self.folder.rglob("*.seats"):
                        seats.unlink()
                    self.restart(*options, "--resume")
                    ann = self.seat()
                    ann("game.command", command="end")
                    self.assertEqual(ann("game.status")["turn"], 3)

    def test_a_message_that_was_sent_before_a_kill_is_not_sent_again(self) -> None:
        self.serve(*TWO_PEOPLE, "--save", "game")
        ann = self.seat()
        ann("game.command", command=f"found u{founder(ann('game.view'))}")
        self.assertIn("founded", ann.await_push("game.message")["text"])
        # The service saves that a moment later.
        time.sleep(1)
        self.restart(*TWO_PEOPLE, "--game", "game")
        ann = self.seat(token=self.token)
        ann("game.view")
        self.assertNotIn("game.message", [pushed["method"] for pushed in ann.pushed])

    def test_a_restart_can_make_room_for_one_more(self) -> None:
        self.serve(*TWO_PEOPLE)
        self.restart("--resume", "--people", 3)
        self.assertTrue(all(seat["free"] for seat in self.client()("game.status")["seats"]))

    def test_news_waits_for_an_absent_seat_over_a_restart(self) -> None:
        self.serve(*TWO_PEOPLE)
        self.client("key")("game.edit", command="surrender @p2")
        self.client("key")("game.edit", command="end")
        self.restart(*TWO_PEOPLE, "--resume")
        self.assertIn("no more", self.seat().await_push("game.message")["text"])

    def test_the_tokens_follow_a_game_that_is_moved(self) -> None:
        self.serve(*TWO_PEOPLE, "--save", "game")
        ann = self.seat()
        (self.folder / "game").rename(self.folder / "moved")
        ann("game.command", command=f"found u{founder(ann('game.view'))}")
        self.restart(*TWO_PEOPLE, "--game", "moved")
        self.assertEqual(len(self.seat(token=self.token)("game.view")["cities"]), 1)

    def test_a_new_game_of_the_same_name_leaves_the_tokens_of_the_old(self) -> None:
        self.serve(*TWO_PEOPLE, "--save", "game")
        self.seat()
        first = self.token
        (self.folder / "game").rename(self.folder / "old")
        self.restart(*TWO_PEOPLE, "--save", "game")
        self.client().failure("not_allowed", "game.join", token=first)
        self.seat()
        (self.folder / "old").rename(self.folder / "game")
        self.restart(*TWO_PEOPLE, "--game", "game")
        self.assertEqual(self.client()("game.join", token=first)["player"], "Ann")

    def test_a_local_console_takes_no_seat_from_anyone(self) -> None:
        self.serve(*TWO_PEOPLE, "--save", "game")
        self.seat(player="Bob")
        self.service.kill()
        self.service.wait()
        self.assertIn("--save COPY", self.civrules("play", "--game", "game", status=1))
        self.assertIn("Turn 2", self.civrules("play", "--game", "game", "--save", "c", stdin="end"))
        self.serve(*TWO_PEOPLE, "--game", "game")
        self.assertEqual(self.seat(token=self.token)("game.status")["turn"], 1)


class Consoles(GameTest):
    def test_a_served_console_is_the_local_one(self) -> None:
        script = "found\nbuild\ncities\nmap 3,3\nfortfy\nhelp end\nend 3\nunits\nmap\nquit\n"
        local = self.civrules("play", *WORLD, "--name", "Ann", "--no-save", stdin=script)
        self.serve(*WORLD, "--people", "Ann")
        self.assertEqual(self.civrules("play", "--connect", self.address, stdin=script), local)
        self.assertIn("Turn 4", local)

    def test_two_consoles_play_and_one_drops_and_rejoins(self) -> None:
        self.serve(*TWO_PEOPLE)
        relays = {"Ann": Relay(self.address), "Bob": Relay(self.address)}
        ann = self.console(relays["Ann"].address)
        self.read_until(ann, "You play Ann")
        bob = self.console(relays["Bob"].address)
        self.read_until(bob, "You play Bob")

        reports = ("units", "cities", "players", "map", "messages")
        self.type(ann, "found Annton", *reports, "end 2")
        self.type(bob, "found Bobville", *reports, "end 2")
        for console in (ann, bob):
            self.read_until(console, "Turn 3")
        bob.kill()
        self.type(ann, "end")
        self.read_until(ann, "Bob left")
        bob = self.console(relays["Bob"].address)
        self.read_until(bob, "You play Bob")
        self.type(bob, *reports, "end")
        self.assertIn("Bobville", self.read_until(bob, "Turn 4"))
        self.read_until(ann, "Turn 4")

        units = {name: set(re.findall(rb"\bu\d+", relay.sent)) for name, relay in relays.items()}
        self.assertTrue(units["Ann"] and units["Bob"])
        self.assertFalse(units["Ann"] & units["Bob"])
        self.assertNotIn(b"Bobville", relays["Ann"].sent)
        self.assertNotIn(b"Annton", relays["Bob"].sent)

        # Asking about the very place shows nothing either.
        self.type(bob, "look Bobville")
        place = re.findall(r"\d+,\d+", self.read_until(bob, "Bobville (Bob)"))[-1]
        self.type(ann, f"look {place}")
        self.read_until(ann, f"You know nothing of {place}")

    def test_one_user_can_sit_twice_and_come_back_to_either(self) -> None:
        self.serve(*TWO_PEOPLE)
        consoles = []
        for name in ("Ann", "Bob"):
            consoles.append(self.console(self.address))
            self.read_until(consoles[-1], f"You play {name}")
        connect_again = ("play", "--connect", self.address)
        self.assertIn("No seat is free", self.civrules(*connect_again, status=1))
        self.assertIn("You play Bob", self.civrules(*connect_again, "--name", "bob"))
        self.assertIn("another connection", consoles[1].communicate("units\n")[1])

    def test_a_console_says_what_keeps_it_out(self) -> None:
        self.serve(*WORLD, "--token", "sesame")
        words = ("play", "--connect", self.address)
        self.assertIn("--token", self.civrules(*words, status=1))
        self.assertIn("whoever serves", self.civrules(*words, "--seed", 1, status=2))
        self.assertIn("Turn 1", self.civrules(*words, "--token", "sesame"))
        self.assertIn("cannot connect", self.civrules("play", "--connect", "unix:none", status=1))

    def test_a_service_cannot_take_over_the_terminal(self) -> None:
        text = "\x1b[0;1mbold\x1b]0;title\x07\x1b[6n\x9b\x1b["
        screen = {"text": text, "prompt": "", "state": "finished", "went_well": True}
        with socket.create_server(("127.0.0.1", 0)) as door:
            console = self.console(f"127.0.0.1:{door.getsockname()[1]}")
            with door.accept()[0] as link, link.makefile("rw") as lines:
                for result in ({"player": "../Ann", "token": "1"}, screen):
                    lines.readline()
                    print(json.dumps({"id": 1, "result": result}), file=lines, flush=True)
                shown = console.communicate()[0]
        self.assertTrue(shown.startswith("\x1b[0;1mbold"), shown)
        self.assertTrue(shown[1:].isprintable(), shown)

    @contextlib.contextmanager
    def terminal(self) -> Iterator[int]:
        keyboard, line = pty.openpty()
        with subprocess.Popen(
            [PROGRAM, "play", "--line", "--connect", self.address],
            stdin=line,
            stdout=line,
            stderr=line,
            env=self.environment | {"TERM": "xterm"},
        ) as console:
            os.close(line)
            try:
                yield keyboard
            finally:
                console.kill()
                os.close(keyboard)

    def watch_for(self, keyboard: int, pattern: bytes) -> None:
        shown = b""
        while not re.search(pattern, shown, re.DOTALL):
            self.assertTrue(select.select([keyboard], [], [], PATIENCE)[0], shown)
            shown += os.read(keyboard, 65536)

    def test_a_new_turn_reaches_a_terminal_in_the_middle_of_a_line(self) -> None:
        self.serve(*TWO_PEOPLE)
        bob = self.seat(player="Bob")
        with self.terminal() as keyboard:
            self.watch_for(keyboard, rb"Turn 1.*> $")
            os.write(keyboard, b"end\r")
            self.watch_for(keyboard, rb"waiting for Bob.*> $")
            os.write(keyboard, b"governm")
            self.watch_for(keyboard, rb"governm")
            bob("game.command", command="end")
            self.watch_for(keyboard, rb"Turn 2.*> governm")
            os.write(keyboard, b"\t\r")
            self.watch_for(keyboard, rb"ent.*science")


if __name__ == "__main__":
    unittest.main()
