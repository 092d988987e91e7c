// Starts `houserule lsp` for files of TOML. All the help comes from there.

import { commands, window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const fileEvents = workspace.createFileSystemWatcher("**/*.{toml,rhai}");
  const restart = async () => {
    await deactivate();
    const command = workspace.getConfiguration("houserule").get("program", "houserule");
    const documentSelector = [{ scheme: "file", pattern: "**/*.{toml,toml.txt,rhai}" }];
    client = new LanguageClient(
      "houserule",
      { command, args: ["lsp"] },
      { documentSelector, synchronize: { fileEvents } },
    );
    await client.start().catch(() => void explain(command));
  };
  const onSetting = workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("houserule")) void restart();
  });
  context.subscriptions.push(fileEvents, onSetting);
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

async function explain(command: string): Promise<void> {
  const message = `The program "${command}" could not be started. Install houserule, or say where it is.`;
  if (await window.showErrorMessage(message, "Say where it is")) {
    await commands.executeCommand("workbench.action.openSettings", "houserule.program");
  }
}
