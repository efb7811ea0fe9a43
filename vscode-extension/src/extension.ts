import { commands, ExtensionContext, l10n, window, workspace } from "vscode";
import { checkWorkspace, openDictionary, stopIgnoring, switchProfile } from "./commands";
import { Preview } from "./preview";
import { Server } from "./server";
import { SECTION } from "./settings";
import { Status } from "./status";
import { asMessage } from "./text";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const server = (running = new Server(context));
  const preview = new Preview(server);

  const reported = (action: () => unknown) => async () => {
    try {
      await action();
    } catch (error) {
      const message = `cgec-ls: ${error instanceof Error ? error.message : error}`;
      server.log.appendLine(message);
      if (await window.showErrorMessage(asMessage(message), l10n.t("Show the Log"))) server.log.show();
    }
  };
  const restart = reported(() => server.restart());
  const actions = {
    checkWorkspace: () => checkWorkspace(server),
    clearWorkspace: () => server.execute("clearWorkspaceFindings", []),
    previewFixes: () => preview.show(),
    openDictionary: () => openDictionary(server),
    stopIgnoring: () => stopIgnoring(server),
    switchProfile: () => switchProfile(server),
    restart: () => server.restart(),
    showLog: () => server.log.show(),
  };
  context.subscriptions.push(
    server,
    preview,
    new Status(server),
    ...Object.entries(actions).map(([name, action]) => commands.registerCommand(`cgec-ls.${name}`, reported(action))),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(`${SECTION}.program`)) void restart();
    }),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
