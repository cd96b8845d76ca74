"""Output files and standard output: nothing is overwritten, half written, or lost in silence."""

import json
import os
import resource
import subprocess
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import stock_server
from harness import PROGRAM, ProgramTest

SCENARIO = "map 8x8 Meadow\nplayer A\n"
STUDY = ("simulate", "--players", "2", "--size", "24x24", "--turns", "1")
EXPORT = ("export", "--ruleset", "classic", "--out", "mine")


class OutputTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "a.scenario").write_text(SCENARIO)

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def run_with(self, arguments: tuple[str, ...], **options: Any) -> tuple[int, str]:
        """The exit status and the standard error."""
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            [PROGRAM, *arguments],
            stderr=subprocess.PIPE,
            cwd=self.folder,
            env=self.environment,
            text=True,
            **options,
        )
        return done.returncode, done.stderr


class Files(OutputTest):
    def test_an_option_replaces_only_a_file_of_its_own_kind(self) -> None:
        self.civrules(*STUDY, "--results", "results", "--report", "report")
        self.civrules("test", "a.scenario", "--junit", "junit")
        self.civrules("play", "--size", "24x24", "--save", "game")
        (self.folder / "page.html").write_text("<!DOCTYPE html>\n<title>Mine</title>")
        (self.folder / "pom.xml").write_text('<?xml version="1.0"?>\n<project/>')
        (self.folder / "link").symlink_to("a.scenario")
        before = self.files()
        for own, command in [
            ("junit", ("test", "a.scenario", "--junit")),
            ("report", (*STUDY, "--report")),
            ("report", ("report", "results", "--out")),
            ("results", (*STUDY, "--results")),
        ]:
            for name in sorted({path.name for path in before} - {own}):
                with self.subTest(command=command, file=name):
                    done = self.run_civrules(*command, name)
                    self.assertNotEqual(done.returncode, 0)
                    self.assertIn(f"{name} is not a", done.stderr)
                    self.assertEqual(done.stdout, "", "it is refused before the work")
            self.civrules(*command, own)
            self.assertEqual(self.files(), before)

    def test_an_empty_file_or_standard_output_will_do(self) -> None:
        (self.folder / "empty").touch()
        text = self.civrules("test", "a.scenario", "--junit", "empty")
        both = self.civrules("test", "a.scenario", "--junit", "/dev/stdout")
        self.assertEqual(both, text + (self.folder / "empty").read_text())

    @unittest.skipUnless(stock_server.is_installed(), "Freeciv is not installed")
    def test_a_full_disk_changes_nothing_and_a_second_try_succeeds(self) -> None:
        def fill_disk() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (150, 150))

        self.civrules(*EXPORT)
        (self.folder / "mine/notes").write_text("my own")
        self.civrules("test", "a.scenario", "--junit", "junit")
        self.civrules(*STUDY, "--report", "report")
        (self.folder / "empty").mkdir()
        for command in [
            EXPORT,
            (*EXPORT[:-1], "first"),
            ("new", "fairs"),
            ("new", "empty"),
            ("test", "a.scenario", "--junit", "junit"),
            (*STUDY, "--report", "report"),
            (*STUDY, "--results", "results"),
        ]:
            with self.subTest(command):
                before = self.files(), set(self.folder.rglob("*"))
                self.assertEqual(self.run_with(command, preexec_fn=fill_disk)[0], 1)
                self.assertEqual((self.files(), set(self.folder.rglob("*"))), before)
                self.civrules(*command)
        self.assertEqual((self.folder / "mine/notes").read_text(), "my own")

    @unittest.skipUnless(stock_server.is_installed(), "Freeciv is not installed")
    def test_a_note_of_the_users_does_not_make_a_folder_an_export(self) -> None:
        (self.folder / "mine").mkdir()
        (self.folder / "mine/EXPORTED.txt").write_text("Sent to Bob.\n")
        self.assertIn("in the way", self.civrules(*EXPORT, status=1))


class StandardOutput(OutputTest):
    def test_a_failed_write_exits_with_1(self) -> None:
        self.civrules("play", "--size", "24x24", "--save", "game")
        ping = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "service.ping"})
        full = self.enterContext(Path("/dev/full").open("w"))
        reader, unread = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, unread)
        for command in [
            ("--help",),
            ("--version",),
            ("play", "--help"),
            ("play", "--game", "game"),
            ("serve", "--stdio"),
            ("serve", "--listen", "127.0.0.1:0"),
            ("replay", "game"),
            ("query", "cities", "--game", "game"),
            ("test", "a.scenario"),
            ("check",),
            ("info",),
            ("reference",),
            STUDY,
        ]:
            with self.subTest(command):
                for status, complaint in (
                    self.run_with(command, input=ping, stdout=full),
                    self.run_with(command, input=ping, preexec_fn=lambda: os.close(1)),
                ):
                    self.assertEqual(status, 1)
                    self.assertIn("cannot write to standard output", complaint)
                self.assertEqual(self.run_with(command, input=ping, stdout=unread)[0], 1)


class TestResults(OutputTest):
    def test_junit_and_tap_keep_their_form_whatever_the_text(self) -> None:
        signs = "<&>'\t\x01\x1b\x7f\x85\ufffe\uffff]]> # SKIP"
        name = os.fsdecode(b"\xff\r\nok 9 " + signs.encode() + b".scenario")
        (self.folder / name).write_text(f'{SCENARIO}test "a{signs}"\nexpect "{signs}" gold 1\n')
        tap = self.run_civrules("test", name, "--tap", "--junit", "junit").stdout
        lines = [line for line in tap.splitlines() if not line.startswith("#")]
        self.assertRegex("\n".join(lines), r"^not ok 1 - (\\#|[^#\n])*\n1\.\.1$")
        (case,) = ElementTree.parse(self.folder / "junit").iter("testcase")
        self.assertEqual(case.get("name"), "a<&>'\t" + "\ufffd" * 6 + "]]> # SKIP")
        self.assertIsNotNone(case.find("failure"))


if __name__ == "__main__":
    unittest.main()
