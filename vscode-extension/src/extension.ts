import { commands, ExtensionContext, l10n, window, workspace } from "vscode";
import { Commands } from "./commands";
import { Server } from "./server";
import { SECTION } from "./settings";
import { Status } from "./status";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const status = new Status();
  const server = (running = new Server(context, status));
  const user = new Commands(server);

  const reported = (action: () => unknown) => async () => {
    try {
      await action();
    } catch (error) {
      const message = `cgec-ls: ${error instanceof Error ? error.message : error}`;
      server.log.appendLine(message);
      if (await window.showErrorMessage(message, l10n.t("Show the Log"))) server.log.show();
    }
  };
  const restart = reported(() => server.restart());
  const actions = {
    checkWorkspace: () => user.checkWorkspace(),
    previewFixes: () => user.previewFixes(),
    openDictionary: () => user.openDictionary(),
    switchProfile: () => user.switchProfile(),
    restart: () => server.restart(),
    showLog: () => server.log.show(),
  };
  context.subscriptions.push(
    status,
    ...user.parts,
    ...Object.entries(actions).map(([name, action]) => commands.registerCommand(`cgec-ls.${name}`, reported(action))),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(`${SECTION}.program`)) void restart();
      else if (change.affectsConfiguration(SECTION)) void server.settingsChanged();
    }),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
