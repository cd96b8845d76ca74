"""JSON-RPC 2.0 on each transport, and what becomes of clients that misbehave."""

import contextlib
import json
import random
import re
import socket
import time
import unittest
from typing import Any

from serving import CODES, METHODS, PATIENCE, SCHEMA, ServiceTest, request

MEBIBYTE = 1 << 20


def ping(**members: object) -> dict[str, object]:
    return request("service.ping", **members)


def summary(reply: dict[str, Any]) -> tuple[object, object]:
    return reply["id"], reply["error"]["code"] if "error" in reply else reply["result"]


class Specification(ServiceTest):
    def test_ids_come_back_as_they_were_sent(self) -> None:
        self.serve()
        client = self.client()
        for id_ in (0, -7, 2**64 - 1, 1.5, "", "zwölf", None):
            expected = {"jsonrpc": "2.0", "id": id_, "result": None}
            self.assertEqual(client.exchange(ping(id=id_)), expected)

    def test_a_number_as_id_keeps_its_spelling(self) -> None:
        self.serve()
        client = self.client()
        ids = [b"123456789012345678901234567890", b"-9223372036854775809", b"1.10", b"1E2", b"-0"]
        asks = [b'{"params":{"id":9},"jsonrpc":"2.0","method":"id", "id" : %s }' % n for n in ids]
        for line, expected in (asks[0], ids[:1]), (b"[7,%s]" % b",".join(asks), [b"null", *ids]):
            client.send(line)
            self.assertEqual(re.findall(rb'"id":([^,]*)', client.lines.readline()), expected)

    def test_notifications_are_carried_out_and_never_answered(self) -> None:
        self.serve()
        client = self.client()
        world = client("world.new")
        client.send(request("world.add_player", {"world": world, "player": 1}))
        client.send(request("no.such.method"))
        client.send([ping(), request("world.free", {"world": "wrong"})])
        client.failure("conflict", "world.add_player", world=world, player=1)

    def test_each_kind_of_bad_request_has_its_code(self) -> None:
        self.serve()
        client = self.client()
        cases: list[tuple[object, object, str]] = [
            (b'{"jsonrpc": "2.0", "method": "foobar, "params": "bar", "baz]', None, "parse_error"),
            (b'{"jsonrpc": "2.0", "method": "service.ping", "id": 1}\0', None, "parse_error"),
            (b'{"jsonrpc": "2.0", "method": "\xff", "id": 1}', None, "parse_error"),
            (b"1e999", None, "parse_error"),
            ({"jsonrpc": "2.0", "method": 1, "params": "bar"}, None, "invalid_request"),
            ({"method": "service.ping", "id": 3}, 3, "invalid_request"),
            (ping(id=4) | {"params": 7}, 4, "invalid_request"),
            (ping(id=[]), None, "invalid_request"),
            ([], None, "invalid_request"),
            ("text", None, "invalid_request"),
            (request("foobar", id="5"), "5", "method_not_found"),
            (request("service.ping", [1], id=6), 6, "invalid_params"),
        ]
        for message, id_, code in cases:
            self.assertEqual(summary(client.exchange(message)), (id_, CODES[code]), message)
        self.assertIn('did you mean "world.new"', client.failure("method_not_found", "world.nwe"))

    def test_a_batch_is_answered_in_order_without_its_notifications(self) -> None:
        self.serve()
        batch = [request("world.new", id=1), ping(), 1, request("world.free", [1], id=2)]
        self.assertEqual(
            [summary(reply) for reply in self.client().exchange(batch)],
            [(1, 1), (None, CODES["invalid_request"]), (2, None)],
        )

    def test_parameters_are_held_to_the_schema(self) -> None:
        self.serve()
        client = self.client()
        self.assertEqual(client("rpc.discover"), SCHEMA)
        cases: list[tuple[dict[str, object], str]] = [
            ({"facts": []}, "world is missing"),
            ({"world": -1, "facts": []}, "world must be a whole number from 0"),
            ({"world": 1.5, "facts": []}, "world must be a whole number"),
            ({"world": 1, "facts": [{"fact": "a"}, {}]}, "facts[1].fact is missing"),
            ({"world": 1, "facts": [{"fact": "a", "value": 2**63}]}, "facts[0].value must be"),
            ({"world": 1, "facts": [{"fact": "a" * 257}]}, "at most 256 characters"),
            ({"world": 1, "facts": [{"fact": "\0" * 257}]}, "at most 256 characters"),
            ({"world": 2**64, "facts": []}, f"world must be a whole number from 0 to {2**64 - 1}"),
            ({"world": 2**63, "facts": [7]}, "facts[0] must be an object"),
            ({"world": 1, "facts": [{"fact": "a", "valeu": 1}]}, 'not "valeu"'),
        ]
        for params, complaint in cases:
            self.assertIn(complaint, client.failure("invalid_params", "world.set", **params))
        self.assertEqual(client("world.new", seed=2**64 - 1), 1)

    def test_diagnostics_are_those_that_check_prints(self) -> None:
        plugin = self.folder / "twice.ruleset"
        plugin.write_text('[event_fete]\nname = "Fete"\nname = "Fair"\n')
        rules = "--data", self.folder, "--ruleset", "hearth"
        self.serve(*rules)
        sent = self.client()("rules.check", plugins=["twice"])
        printed = self.run_civrules("check", *rules, "--plugin", "twice", "--json").stdout
        self.assertEqual(sent, json.loads(printed)["diagnostics"])
        (fault,) = sent
        self.assertEqual((fault["line"], fault["related"][0]["line"]), (3, 2))
        self.assertIn("header missing", fault["hint"])
        self.assertIn('name = "Fair"', fault["text"])

    def test_no_parameters_make_a_method_fail_inside(self) -> None:
        self.serve("--no-save", "--size", "24x24", "--seed", 1, "--operator-token", "key")
        client, dice = self.client("key"), random.Random(1)
        world = client("world.new")
        client("game.join")
        client("console.open")
        values: dict[str, list[object]] = {
            "integer": [0, 1, 2, 127, 2**31, 2**63 - 1, -1],
            "string": ["", "\0", "tech", "event", "Hut", "city.size", "move @u99 0,0", "help"],
            "array": [[], [{"fact": "unit.tile", "subject": 1, "other": 2**64 - 1}]],
            "object": [{}, {"player": 1}, {"city": 1, "unit": 2, "tile": 0, "exact": True}],
            "boolean": [True, False],
        }

        def whole(part: dict[str, Any]) -> Any:
            *_, shelf, name = part.get("$ref", "/").split("/")
            return SCHEMA["components"][shelf][name] if shelf else part

        names = sorted(set(METHODS) - {"rpc.discover", "rules.check", "world.free", "world.reload"})
        for name in dice.choices(names, k=3000):
            params = {
                param["name"]: dice.choice(values[whole(param["schema"])["type"]])
                for param in map(whole, METHODS[name]["params"])
                if param.get("required") or dice.random() < 0.5
            }
            params |= {"world": world} if "world" in params else {}
            reply = client.exchange(request(name, params, id=1))
            self.assertIn(reply.get("error", {}).get("code"), [None, *CODES.values()], params)


class Transports(ServiceTest):
    def test_standard_streams_answer_all_and_then_end(self) -> None:
        lines = [json.dumps(ping(id=n)) for n in range(5000)] + ['{"jsonrpc": "2.']
        replies = self.civrules("serve", "--stdio", stdin="\r\n".join(lines)).splitlines()
        self.assertEqual(
            [summary(json.loads(reply)) for reply in replies],
            [(n, None) for n in range(5000)] + [(None, CODES["parse_error"])],
        )
        self.assertEqual(list(self.folder.iterdir()), [], "a service for hosts saves no game")

    def test_a_unix_socket_is_taken_over_only_from_the_dead(self) -> None:
        address = f"unix:{self.folder}/socket"
        self.serve(listen=address)
        self.assertIn("in use", self.civrules("serve", "--listen", address, status=1))
        self.client()("service.ping")
        self.service.kill()
        self.service.wait()
        self.serve(listen=address)
        self.client()("service.ping")
        self.service.terminate()
        self.assertEqual(self.service.wait(), 0)
        self.assertFalse((self.folder / "socket").exists())

    def test_a_long_reply_is_not_cut_off_while_it_is_being_read(self) -> None:
        self.serve("--patience", 1, listen=f"unix:{self.folder}/socket")
        slow = self.client()
        slow.send([request("rpc.discover", id=n) for n in range(500)])
        slow.socket.shutdown(socket.SHUT_WR)
        reply = b""
        while piece := slow.lines.read(MEBIBYTE // 2):
            reply += piece
            time.sleep(0.1)
        self.assertEqual(len(json.loads(reply)), 500)

    def test_a_file_in_the_way_of_a_socket_is_left_alone(self) -> None:
        (self.folder / "notes").write_text("mine")
        self.assertIn("cannot listen", self.civrules("serve", "--listen", "unix:notes", status=1))
        self.assertEqual((self.folder / "notes").read_text(), "mine")

    def test_a_port_alone_is_on_loopback_and_a_malformed_address_is_refused(self) -> None:
        self.serve(listen="0")
        self.assertRegex(self.address, r"^127\.0\.0\.1:[1-9]")
        for address in ("65536", "127.0.0.1:", "127.0.0.1:-1", "::1", "some/path", "unix:"):
            refusal = self.civrules("serve", "--listen", address, status=2)
            self.assertIn("is not HOST:PORT", refusal)

    def test_an_address_beyond_loopback_needs_a_token(self) -> None:
        # The first address cannot be opened, so the second never is, whatever the check says.
        words = ("serve", "--listen", "unix:no/such/folder", "--listen", "0.0.0.0:0")
        self.assertIn("needs a token", self.civrules(*words, status=1))
        self.assertIn("listen on unix:no", self.civrules(*words, "--token", "a", status=1))

    def test_the_settings_may_list_addresses_on_several_lines(self) -> None:
        (self.folder / "civrules.ini").write_text("[serve]\nlisten = unix:one\n  unix:two\n")
        service = self.start("serve")
        assert service.stdout
        for name in ("one", "two"):
            self.assertEqual(service.stdout.readline(), f"Listening on unix:{name}\n")
            self.address = f"unix:{self.folder / name}"
            self.client()("service.ping")

    def test_a_token_from_the_settings_keeps_strangers_out(self) -> None:
        (self.folder / "civrules.ini").write_text("[serve]\ntoken = sesame\npatience = 1\n")
        self.serve()
        stranger = self.client()
        stranger.failure("not_allowed", "world.new")
        for guess in ("", "sesam", "sesamesesame"):
            stranger.failure("not_allowed", "service.login", token=guess)
        self.assertIn("4096", stranger.exchange(b" " * 5000)["error"]["message"])
        friend = self.client("sesame")
        self.assertIn("no token", stranger.receive()["error"]["message"])
        self.assertIsNone(stranger.receive())
        friend("world.new")


class Misbehaviour(ServiceTest):
    """Each test ends with a bystander, who must find its world as it left it."""

    def setUp(self) -> None:
        super().setUp()
        self.serve("--patience", 2, "--max-connections", 4)
        self.bystander = self.client()
        self.world = self.bystander("world.new")
        self.state = self.bystander("world.save", world=self.world)

    def tearDown(self) -> None:
        self.assertEqual(self.bystander("world.save", world=self.world), self.state)
        self.assertEqual(self.bystander.pushed, [])

    def test_garbage(self) -> None:
        client, dice = self.client(), random.Random(1)
        for _ in range(200):
            noise = b"?" + dice.randbytes(dice.randrange(300)).replace(b"\n", b"")
            self.assertEqual(summary(client.exchange(noise)), (None, CODES["parse_error"]))
        client("service.ping")

    def test_an_oversized_message(self) -> None:
        client = self.client()
        fitting = json.dumps(ping(id=1)).encode().ljust(4 * MEBIBYTE)
        self.assertEqual(summary(client.exchange(fitting)), (1, None))
        self.assertEqual(summary(client.exchange(fitting + b"\r")), (1, None))
        for excess in (1, 20 * MEBIBYTE):
            reply = client.exchange(fitting + b"x" * excess)
            self.assertEqual(summary(reply), (None, CODES["invalid_request"]))
            self.assertIn("limit of 4194304 bytes", reply["error"]["message"])
            client("service.ping")

    def test_only_a_state_may_make_a_message_longer(self) -> None:
        client = self.client()
        padded = json.dumps(request("world.restore", [1, self.state], id=1)).ljust(5 * MEBIBYTE)
        self.assertIn("4194304 bytes", client.exchange(padded.encode())["error"]["message"])
        for mebibytes in 257, 260:
            client.socket.sendall(json.dumps(self.state)[:-1].encode())
            for _ in range(mebibytes):
                client.socket.sendall(b"x" * MEBIBYTE)
            self.assertIn("limit of 256 MiB", client.exchange(b'"')["error"]["message"])
        client("service.ping")

    def test_a_message_nested_too_deeply(self) -> None:
        client = self.client()
        self.assertIsInstance(client.exchange(b"[" * 64 + b"]" * 64), list)
        for line in (b"[" * 65 + b"]" * 65, b'{"a":' * 500_000):
            reply = client.exchange(line)
            self.assertEqual(summary(reply), (None, CODES["invalid_request"]))
            self.assertIn("limit of 64", reply["error"]["message"])
        self.assertIsNone(client.exchange(ping(id='\\"' + "[" * 100))["result"])

    def test_half_sent_messages(self) -> None:
        slow, silent, cut_off = self.client(), self.client(), self.client()
        line = json.dumps(ping(id=1)).encode()
        for client in (slow, silent, cut_off):
            client.socket.sendall(line[:20])
        self.bystander("service.ping")
        self.assertEqual(summary(slow.exchange(line[20:])), (1, None))
        cut_off.socket.shutdown(socket.SHUT_WR)
        for client in (cut_off, silent):
            self.assertEqual(summary(client.receive()), (None, CODES["parse_error"]))
            self.assertIsNone(client.receive())
        slow("service.ping")

    def test_a_browser(self) -> None:
        client = self.client()
        client.send(b"POST / HTTP/1.1\r\n\r\n" + json.dumps(ping(id=1)).encode())
        self.assertIn("not HTTP", client.receive()["error"]["message"])
        self.assertIsNone(client.receive())

    def test_a_client_that_never_reads(self) -> None:
        deaf = self.client()
        deaf.send(b"\n".join([json.dumps(request("rpc.discover", id=1)).encode()] * 1500))
        give_up = time.monotonic() + PATIENCE
        with self.assertRaises(ConnectionError):
            while time.monotonic() < give_up:
                self.bystander("service.ping")
                deaf.send(b"")
                time.sleep(0.05)

    def test_a_batch_with_endless_replies(self) -> None:
        replies = self.client().exchange([request("rpc.discover", id=n) for n in range(500)])
        self.assertEqual(replies[0]["result"], SCHEMA)
        self.assertEqual(summary(replies[-1]), (499, CODES["over_limit"]))

    def test_a_long_batch_lets_others_in(self) -> None:
        busy = self.client()
        busy.send([request("world.new", id=1), *[request("rules.check")] * 9_999])
        # World numbers show that the batch has begun, and its silence that it has not ended.
        while (world := self.bystander("world.new")) == self.world + 1:
            self.bystander("world.free", world=self.world)
            self.world = world
        busy.socket.setblocking(False)
        self.assertRaises(BlockingIOError, busy.socket.recv, 1)

    def test_too_many_connections(self) -> None:
        admitted = [self.client() for _ in range(3)]
        self.assertEqual(summary(self.client().receive()), (None, CODES["over_limit"]))
        with contextlib.closing(admitted[0]) as leaving:
            leaving.socket.shutdown(socket.SHUT_WR)
            self.assertIsNone(leaving.receive())
        self.client()("service.ping")


if __name__ == "__main__":
    unittest.main()
