const { LanguageClient } = require("vscode-languageclient/node");

const client = new LanguageClient(
  "civrules",
  { command: "civrules", args: ["lsp"] },
  {
    documentSelector: [
      "**/*.{ruleset,scenario}",
      "**/Discoveries/*.json",
      "**/{plugin.ini,script.lua}",
    ].map((pattern) => ({ scheme: "file", pattern })),
  },
);

exports.activate = () => client.start();
exports.deactivate = () => client.stop();
