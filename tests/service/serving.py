"""A service on loopback, and clients that hold all that it sends to the OpenRPC schema."""

import contextlib
import json
import socket
import subprocess
from typing import Any

from harness import PROGRAM, SOURCE, ProgramTest

SCHEMA = json.loads((SOURCE / "data/openrpc.json").read_text())
METHODS = {method["name"]: method for method in SCHEMA["methods"]}
NOTIFICATIONS = {each["name"]: each for each in SCHEMA["x-notifications"]}
CODES = {name: error["code"] for name, error in SCHEMA["components"]["errors"].items()} | {
    "parse_error": -32700,
    "invalid_request": -32600,
    "method_not_found": -32601,
    "invalid_params": -32602,
}
TYPES = {
    "array": "list",
    "boolean": "bool",
    "integer": "int",
    "null": "NoneType",
    "number": "float",
    "object": "dict",
    "string": "str",
}
# Only so that a failing test ends.
PATIENCE = 60


def fits(value: Any, schema: dict[str, Any]) -> bool:
    if "$ref" in schema:
        return fits(value, SCHEMA["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if "oneOf" in schema:
        return sum(fits(value, choice) for choice in schema["oneOf"]) == 1
    if type(value).__name__ != TYPES[schema["type"]] or value not in schema.get("enum", [value]):
        return False
    if "items" in schema:
        return all(fits(item, schema["items"]) for item in value)
    if members := schema.get("properties"):
        has_its_members = set(schema.get("required", [])) <= set(value) <= set(members)
        return has_its_members and all(fits(value[key], members[key]) for key in value)
    return True


def request(method: str, params: object = None, **members: object) -> dict[str, object]:
    return {"jsonrpc": "2.0", "method": method, "params": params or {}} | members


def connect(address: str) -> socket.socket:
    is_unix = address.startswith("unix:")
    link = socket.socket(socket.AF_UNIX if is_unix else socket.AF_INET)
    link.settimeout(PATIENCE)
    host, _, rest = address.partition(":")
    link.connect(rest if is_unix else (host, int(rest)))
    return link


class Client:
    def __init__(self, address: str) -> None:
        self.socket = connect(address)
        self.lines = self.socket.makefile("rb")
        self.pushed: list[dict[str, Any]] = []

    def close(self) -> None:
        self.lines.close()
        self.socket.close()

    def send(self, message: object) -> None:
        line = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.socket.sendall(line + b"\n")

    def receive(self) -> Any:
        """None once the service has hung up."""
        try:
            message = json.loads(self.lines.readline() or "null")
        except ConnectionResetError:
            return None
        if isinstance(message, dict) and "method" in message:
            params = NOTIFICATIONS[message["method"]]["params"]
            assert set(message["params"]) <= {param["name"] for param in params}, message
            for param in params:
                if param.get("required") or param["name"] in message["params"]:
                    assert fits(message["params"][param["name"]], param["schema"]), message
        return message

    def exchange(self, message: object) -> Any:
        self.send(message)
        while "method" in (reply := self.receive()):
            self.pushed.append(reply)
        return reply

    def __call__(self, method: str, /, **params: object) -> Any:
        reply = self.exchange(request(method, params, id=1))
        assert "result" in reply, reply
        assert fits(reply["result"], METHODS[method]["result"]["schema"]), reply
        return reply["result"]

    def failure(self, code: str, method: str, /, **params: object) -> str:
        reply = self.exchange(request(method, params, id=1))
        assert reply.get("error", {}).get("code") == CODES[code], reply
        return str(reply["error"]["message"])

    def await_push(self, method: str) -> Any:
        """The parameters of the next such notification."""
        while (pushed := self.pushed.pop(0) if self.pushed else self.receive())["method"] != method:
            pass
        return pushed["params"]


class ServiceTest(ProgramTest):
    def start(self, *arguments: object, **options: Any) -> "subprocess.Popen[str]":
        """A run of the program that ends with the test at the latest."""
        process = subprocess.Popen(
            [PROGRAM, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self.folder,
            env=self.environment,
            text=True,
            **options,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def serve(self, *arguments: object, listen: str = "127.0.0.1:0", **options: Any) -> None:
        self.service = self.start("serve", "--listen", listen, *arguments, **options)
        assert self.service.stdout and self.service.stderr
        line = self.service.stdout.readline()
        if not line.startswith("Listening on "):
            self.fail(self.service.stderr.read())
        self.address = line.removeprefix("Listening on ").strip()

    def client(self, token: str = "") -> Client:
        client = self.enterContext(contextlib.closing(Client(self.address)))
        if token:
            client("service.login", token=token)
        return client
