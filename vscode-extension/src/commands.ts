import { commands, l10n, ProgressLocation, Uri, window, workspace } from "vscode";
import { DiagnosticSeverity, LSPErrorCodes, PublishDiagnosticsParams } from "vscode-languageclient/node";
import { activeFile } from "./preview";
import { Server } from "./server";
import { changeSetting, isSet, unsetSetting } from "./settings";
import { asLabel } from "./text";

type Ignore = Record<"before" | "original" | "after", string>;

function activeUri(): string {
  return activeFile()?.toString() ?? "";
}

/** The server publishes the findings, and keeps them true. */
export async function checkWorkspace(server: Server): Promise<void> {
  if (!workspace.workspaceFolders) return void window.showInformationMessage(l10n.t("Open a folder first."));
  const progress = { location: ProgressLocation.Notification, title: l10n.t("Checking the workspace"), cancellable: true };
  const files = await window.withProgress(progress, (_, token) =>
    server.execute<PublishDiagnosticsParams[]>("workspaceFindings", [], token).catch((error) => {
      if (error.code !== LSPErrorCodes.RequestCancelled) throw error;
    }),
  );
  if (!files) return;
  const found = files.flatMap((file) => file.diagnostics);
  const hints = found.filter(({ severity }) => severity === DiagnosticSeverity.Hint).length;
  const summary = l10n.t("Files: {0}, findings: {1}.", files.length, found.length);
  const unlisted = hints ? l10n.t("Hints, which the Problems view leaves out: {0}.", hints) : "";
  void window.showInformationMessage(`${summary} ${unlisted}`);
  if (found.length > hints) await commands.executeCommand("workbench.action.problems.focus");
}

export async function openDictionary(server: Server): Promise<void> {
  const own = { label: l10n.t("Your dictionary"), scope: "user" };
  const shared = { label: l10n.t("The workspace dictionary"), scope: "workspace" };
  const chosen = workspace.workspaceFolders ? await window.showQuickPick([own, shared]) : own;
  if (!chosen) return;
  // A file from elsewhere, such as the user's own dictionary, has no part in the workspace.
  const file = activeFile();
  const isInside = file && workspace.getWorkspaceFolder(file);
  const path = await server.execute<string>("dictionaryPath", [chosen.scope, isInside ? activeUri() : ""]);
  await window.showTextDocument(Uri.file(path));
}

export async function stopIgnoring(server: Server): Promise<void> {
  const uri = activeUri();
  const ignores = await server.execute<Ignore[]>("ignored", [uri]);
  if (!ignores.length) return void window.showInformationMessage(l10n.t("No finding is ignored."));
  const choices = ignores.map((ignore) => ({
    label: asLabel(`${ignore.before}【${ignore.original}】${ignore.after}`.replaceAll("\ufffc", "□")),
    ...ignore,
  }));
  const chosen = await window.showQuickPick(choices, { placeHolder: l10n.t("The finding to show again") });
  if (chosen) await server.execute("unignore", [chosen.before, chosen.original, chosen.after, uri]);
}

export async function switchProfile(server: Server): Promise<void> {
  const projects = await server.execute<string>("projectProfile", [activeUri()]);
  const current = isSet("profile") ? await server.execute<string>("profile", [activeUri()]) : undefined;
  const choices = [
    { label: l10n.t("Follow the project"), detail: l10n.t("As cgec-ls.toml or the default says: now {0}", projects) },
    { label: "writer", profile: "writer", detail: l10n.t("Speaks only when it is sure") },
    { label: "learner", profile: "learner", detail: l10n.t("Finds more, and is wrong more often") },
  ].map((choice) => ({ ...choice, description: choice.profile === current ? l10n.t("In use") : "" }));
  const chosen = await window.showQuickPick(choices, { placeHolder: l10n.t("The profile to check with") });
  if (chosen) await (chosen.profile ? changeSetting("profile", chosen.profile) : unsetSetting("profile"));
}
