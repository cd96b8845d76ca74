"""The language server keeps to the protocol, and outlives any text and any message."""

import random
import unittest

from editor_harness import EditorTest
from lsp_client import RequestError, position_of


class ProtocolTest(EditorTest):
    def error_code(self, client, method, params=None):
        with self.assertRaises(RequestError) as caught:
            client.request(method, params)
        return caught.exception.code

    def test_requests_out_of_their_stage_are_refused(self):
        client = self.start(None, "--stdio")
        self.assertEqual(self.error_code(client, "shutdown"), -32002)
        server = client.request("initialize", {"capabilities": {}})
        self.assertEqual(server["serverInfo"]["name"], "civrules")
        self.assertEqual(self.error_code(client, "initialize", {"capabilities": {}}), -32600)
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(self.error_code(client, "textDocument/hover", {}), -32600)
        client.notify("exit", None)
        self.assertEqual(client.process.wait(30), 0)

    def test_an_exit_without_shutdown_has_status_one(self):
        self.editor.notify("exit", None)
        self.assertEqual(self.editor.process.wait(30), 1)

    def test_bad_messages_get_errors_and_the_server_goes_on(self):
        self.assertEqual(self.error_code(self.editor, "textDocument/nothing", {}), -32601)
        self.assertEqual(self.error_code(self.editor, "textDocument/hover", {"a": 1}), -32602)
        for body, code in (b"{", -32700), (b"[]", -32600), (b"[" * 100_000, -32600):
            self.editor.send_bytes(body)
            self.assertEqual(self.editor.receive()["error"]["code"], code)
        self.editor.notify("$/cancelRequest", {"id": 1})
        self.editor.notify("textDocument/didChange", {"textDocument": 3})
        unnamed = {"uri": "untitled:1", "version": 1, "text": "a"}
        self.editor.notify("textDocument/didOpen", {"textDocument": unnamed})
        self.assertIsNone(self.editor.request("shutdown"))

    def test_a_message_past_the_limit_ends_the_server_at_once(self):
        self.editor.process.stdin.write(b"Content-Length: 99999999999\r\n\r\n")
        self.assertEqual(self.editor.process.wait(30), 1)

    def test_a_message_of_too_many_values_is_refused(self):
        self.editor.send_bytes(b"[" + b"0," * 3_000_000 + b"0]")
        self.assertIn("limit of 3000000", self.editor.receive()["error"]["message"])
        self.assertIsNone(self.editor.request("shutdown"))

    def test_columns_are_right_all_along_a_file_of_one_line(self):
        entries = [f'{{"id": "d{n}", "name": "🏰é", "key{n}": 1}}' for n in range(300)]
        path = self.plugin / "Discoveries/one.json"
        path.parent.mkdir()
        self.editor.open(path, '{"discoveries": [' + ", ".join(entries) + "]}")
        marked = [text.strip('"') for code, text in self.faults(path) if code == "unknown-key"]
        self.assertEqual(marked, [f"key{n}" for n in range(300)])

    def test_a_scenario_of_endless_scripts_is_given_up(self):
        tests = "".join(f'test "{n}"\nlua "while true do end"\n' for n in range(2000))
        path = self.plugin / "endless.scenario"
        self.editor.open(path, "map 8x8 Meadow\n" + tests)
        self.assertIn("limit-exceeded", dict(self.faults(path)))

    def test_an_editor_that_asks_for_nothing_gets_the_plain_forms(self):
        self.editor = self.start({})
        units = self.hearth / "units.ruleset"
        hover = self.editor.ask("hover", units, self.offset(units, '"Way‸finder"'))
        self.assertEqual(hover["contents"]["kind"], "plaintext")
        document = {"textDocument": {"uri": units.as_uri()}}
        self.assertIn("location", self.editor.request("textDocument/documentSymbol", document)[0])
        self.assertIs(self.editor.server["capabilities"]["renameProvider"], True)

    def test_random_edits_leave_it_answering_and_undoing_them_leaves_no_fault(self):
        (self.hearth / "script.lua").write_text('function f()\n  find.terrain("Meadow")\nend\n')
        scraps = ['"', "[", "]", "{", "}", "\n", "=", ",", "\\", "_(", "🏰", "*include ", "$", ""]
        chance = random.Random(1)
        for name in [
            "units.ruleset",
            "stories.ruleset",
            "Discoveries/hearth.json",
            "script.lua",
            "tests/camps.scenario",
        ]:
            path = self.hearth / name
            self.editor.open(path)
            for _ in range(12):
                at = chance.randrange(len(self.editor.texts[path]) + 1)
                self.editor.change(path, at, at + chance.choice([0, 1, 9]), chance.choice(scraps))
                for method in ("completion", "hover", "definition"):
                    self.editor.ask(method, path, at)
                place = position_of(self.editor.texts[path], at)
                asked = {"textDocument": {"uri": path.as_uri()}}
                self.editor.request("textDocument/documentSymbol", asked)
                asked["range"] = {"start": place, "end": place}
                self.editor.request("textDocument/codeAction", asked)
            self.editor.set_text(path, path.read_text())
            self.assertEqual(self.faults(path), [], name)
            self.editor.close(path)


if __name__ == "__main__":
    unittest.main()
