// Starts `houserule lsp`, which does all the work.
"use strict";

const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** The server names this command on a completion after which there is more to pick. */
const suggestCommand = "houserule.suggest";

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand(suggestCommand, suggest),
    vscode.workspace.onDidChangeConfiguration(restartIfMoved),
  );
  await start();
}

async function deactivate() {
  const running = client;
  client = undefined;
  await running?.stop();
}

/** @param {vscode.ConfigurationChangeEvent} change */
async function restartIfMoved(change) {
  if (change.affectsConfiguration("houserule.path")) {
    await deactivate();
    await start();
  }
}

async function suggest() {
  await vscode.commands.executeCommand("editor.action.triggerParameterHints");
  await vscode.commands.executeCommand("editor.action.triggerSuggest");
}

async function start() {
  const program = vscode.workspace.getConfiguration("houserule").get("path", "houserule");
  try {
    await promisify(execFile)(program, ["lsp", "--help"]);
  } catch {
    void askForProgram();
    return;
  }
  client = new LanguageClient(
    "houserule",
    { command: program, args: ["lsp"] },
    // By name and not by language, since another extension may have claimed .hcl.
    { documentSelector: [{ scheme: "file", pattern: "**/*.hcl" }], initializationOptions: { suggestCommand } },
  );
  await client.start();
}

async function askForProgram() {
  const find = "Find it…";
  const answer = await vscode.window.showErrorMessage(
    "Rule files are checked by the houserule program, which was not found, or is too old to serve an editor.",
    find,
  );
  if (answer !== find) {
    return;
  }
  const picked = await vscode.window.showOpenDialog({ title: "Where is the houserule program?" });
  if (picked?.[0]) {
    await vscode.workspace.getConfiguration("houserule").update("path", picked[0].fsPath, vscode.ConfigurationTarget.Global);
  }
}

module.exports = { activate, deactivate };
