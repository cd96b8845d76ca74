"""What the tests of the language server share."""

import json
import shutil

import stock_server
from harness import PROGRAM, SOURCE, ProgramTest, copy_folder
from lsp_client import CAPABILITIES, LanguageClient, path_of, text_in, with_edits

CURSOR = "‸"


class EditorTest(ProgramTest):
    """Each test has a copy of Hearth and an empty plugin for it, under an awkward path."""

    def setUp(self):
        super().setUp()
        self.mods = self.folder / "my mods & rôles #1"
        self.hearth = copy_folder(SOURCE / "rulesets/hearth", self.mods / "hearth")
        for scenario in self.hearth.glob("tests/*.scenario"):
            scenario.write_text(scenario.read_text().replace("ruleset hearth", "ruleset .."))
        self.plugin = self.mods / "fairs"
        self.plugin.mkdir()
        (self.plugin / "plugin.ini").write_text("[plugin]\nname = fairs\n")
        (self.plugin / "civrules.ini").write_text("[civrules]\nruleset = ../hearth\n")
        self.editor = self.start()

    def start(self, capabilities=CAPABILITIES, *options):
        command = [PROGRAM, "lsp", *options]
        client = LanguageClient(command, capabilities, cwd=self.folder, env=self.environment)
        self.addCleanup(client.stop)
        return client

    def stock_ruleset(self, version, name="classic"):
        """A copy of it, beside the files that it includes."""
        data = stock_server.require(version).data
        for folder in ("default", "nation", "override", name):
            shutil.copytree(data / folder, self.mods / version / folder)
        return self.mods / version / name

    def type_into(self, path, text):
        """Makes it the file's unsaved text, and gives the offset of the cursor in it."""
        self.editor.set_text(path, text.replace(CURSOR, ""))
        return text.find(CURSOR)

    def append(self, path, text):
        return self.type_into(path, path.read_text() + text)

    def offset(self, path, marked):
        """Opens the file, and finds the first such text in it."""
        if path not in self.editor.texts:
            self.editor.open(path)
        return self.editor.texts[path].index(marked.replace(CURSOR, "")) + marked.index(CURSOR)

    def faults(self, path):
        """Each as its code and the text that it marks."""
        found = self.editor.diagnostics(path)
        return [(each["code"], text_in(self.editor.texts[path], each["range"])) for each in found]

    def save_edit(self, edit):
        """Writes a workspace edit to the disk, and gives the names of the files."""
        for uri, edits in edit["changes"].items():
            path = path_of(uri)
            text = with_edits(self.editor.text_of(path), edits)
            path.write_bytes(text.encode())
            if path in self.editor.texts:
                self.editor.set_text(path, text)
        return {path_of(uri).name for uri in edit["changes"]}

    def checked(self, *arguments):
        return json.loads(self.run_civrules("check", "--json", *arguments).stdout)
