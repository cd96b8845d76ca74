"""A small client of the Language Server Protocol, for the tests and the benchmark."""

import json
import os
import select
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlparse

CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "rename": {"prepareSupport": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    }
}


class RequestError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def position_of(text, offset):
    before = text[:offset]
    line = before[before.rfind("\n") + 1 :]
    return {"line": before.count("\n"), "character": len(line.encode("utf-16-le")) // 2}


def offset_of(text, position):
    lines = text.split("\n")
    start = sum(len(line) + 1 for line in lines[: position["line"]])
    units = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
    return start + len(units.decode("utf-16-le"))


def text_in(text, span):
    return text[offset_of(text, span["start"]) : offset_of(text, span["end"])]


def with_edits(text, edits):
    places = [
        (offset_of(text, e["range"]["start"]), offset_of(text, e["range"]["end"]), e["newText"])
        for e in edits
    ]
    for start, end, new in sorted(places, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def path_of(uri):
    return Path(unquote(urlparse(uri).path))


def read_text(path):
    """As an editor has it: without a byte order mark, and with its own line ends."""
    return path.read_bytes().decode("utf-8-sig")


class LanguageClient:
    def __init__(self, command, capabilities=CAPABILITIES, **options):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, **options
        )
        self.texts = {}
        self.versions = {}
        self.published = {}
        self._buffer = b""
        self._last_id = 0
        if capabilities is not None:
            self.server = self.request("initialize", {"capabilities": capabilities})
            self.notify("initialized", {})

    def stop(self):
        """Ends the input, and gives the exit status."""
        self.process.stdin.close()
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def send_bytes(self, body):
        message = memoryview(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        while message:
            message = message[self.process.stdin.write(message) :]

    def notify(self, method, params, **more):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.send_bytes(json.dumps(message).encode())

    def _fill(self):
        if not select.select([self.process.stdout], [], [], 60)[0]:
            raise TimeoutError("the server says nothing")
        if not (more := os.read(self.process.stdout.fileno(), 1 << 20)):
            raise EOFError("the server has gone")
        self._buffer += more

    def receive(self):
        while b"\r\n\r\n" not in self._buffer:
            self._fill()
        header, self._buffer = self._buffer.split(b"\r\n\r\n", 1)
        length = int(header.removeprefix(b"Content-Length: "))
        while len(self._buffer) < length:
            self._fill()
        message, self._buffer = json.loads(self._buffer[:length]), self._buffer[length:]
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[path_of(message["params"]["uri"])] = message["params"]
        return message

    def request(self, method, params=None):
        self._last_id += 1
        self.notify(method, params, id=self._last_id)
        while (reply := self.receive()).get("id") != self._last_id:
            pass
        if "error" in reply:
            raise RequestError(reply["error"])
        return reply["result"]

    def open(self, path, text=None):
        self.texts[path] = read_text(path) if text is None else text
        self.versions[path] = self.versions.get(path, 0) + 1
        document = {"uri": path.as_uri(), "languageId": "", "version": self.versions[path]}
        self.notify("textDocument/didOpen", {"textDocument": document | {"text": self.texts[path]}})

    def close(self, path):
        del self.texts[path]
        self.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})

    def change(self, path, start, end, new):
        """Replaces the characters between two offsets."""
        text = self.texts[path]
        span = {"start": position_of(text, start), "end": position_of(text, end)}
        self.texts[path] = text[:start] + new + text[end:]
        self.versions[path] += 1
        document = {"uri": path.as_uri(), "version": self.versions[path]}
        changes = [{"range": span, "text": new}]
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def set_text(self, path, text):
        if path in self.texts:
            self.change(path, 0, len(self.texts[path]), text)
        else:
            self.open(path, text)

    def diagnostics(self, path):
        """Waits for those of the document's present text."""
        while self.published.get(path, {}).get("version") != self.versions[path]:
            self.receive()
        return self.published[path]["diagnostics"]

    def settle(self):
        """Takes in what the server publishes for the messages that it has handled."""
        # It publishes after it has answered, so only the second answer comes later for certain.
        for _ in range(2):
            self.request("textDocument/hover", {"textDocument": {"uri": "untitled:"}})

    def ask(self, method, path, offset, **more):
        place = {
            "textDocument": {"uri": path.as_uri()},
            "position": position_of(self.texts[path], offset),
        }
        return self.request("textDocument/" + method, place | more)

    def text_of(self, path):
        return self.texts[path] if path in self.texts else read_text(path)
