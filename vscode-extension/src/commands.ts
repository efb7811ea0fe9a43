import { commands, Disposable, l10n, languages, ProgressLocation, Uri, window, workspace } from "vscode";
import { PublishDiagnosticsParams } from "vscode-languageclient/node";
import { Server } from "./server";
import { changeSetting } from "./settings";

const PREVIEW = "cgec-ls-fixed";

function activeUri(): string {
  return window.activeTextEditor?.document.uri.toString() ?? "";
}

export class Commands {
  private readonly unopened = languages.createDiagnosticCollection("cgec-ls workspace");
  private readonly previews = new Map<string, string>();
  readonly parts: Disposable[] = [
    this.unopened,
    workspace.onDidOpenTextDocument((document) => this.unopened.delete(document.uri)),
    workspace.onDidCloseTextDocument((document) => this.previews.delete(document.uri.toString())),
    workspace.registerTextDocumentContentProvider(PREVIEW, {
      provideTextDocumentContent: (uri) => this.previews.get(uri.toString()),
    }),
  ];

  constructor(private readonly server: Server) {}

  async checkWorkspace(): Promise<void> {
    const progress = { location: ProgressLocation.Notification, title: l10n.t("Checking the workspace"), cancellable: true };
    const files = await window.withProgress(progress, (_, token) =>
      this.server.execute<PublishDiagnosticsParams[]>("workspaceFindings", [], token).catch((error) => {
        if (!token.isCancellationRequested) throw error;
      }),
    );
    if (!files) return;
    const open = new Set(workspace.textDocuments.map((document) => document.uri.toString()));
    this.unopened.clear();
    for (const file of files.filter(({ uri }) => !open.has(Uri.parse(uri).toString()))) {
      const found = await this.server.running.protocol2CodeConverter.asDiagnostics(file.diagnostics);
      this.unopened.set(Uri.parse(file.uri), found);
    }
    const count = files.reduce((sum, file) => sum + file.diagnostics.length, 0);
    void window.showInformationMessage(l10n.t("Files: {0}, findings: {1}", files.length, count));
    if (count) await commands.executeCommand("workbench.actions.view.problems");
  }

  async previewFixes(): Promise<void> {
    const uri = window.activeTextEditor?.document.uri;
    const fixed = uri && (await this.server.execute<string | null>("fixedText", [uri.toString()]));
    if (!uri || fixed == null) throw new Error(l10n.t("This file is not being checked."));
    const preview = Uri.from({ scheme: PREVIEW, path: uri.path, query: String(Date.now()) });
    this.previews.set(preview.toString(), fixed);
    await commands.executeCommand("vscode.diff", uri, preview, l10n.t("{0} ↔ all fixes", workspace.asRelativePath(uri)));
  }

  async openDictionary(): Promise<void> {
    const own = { label: l10n.t("Your dictionary"), scope: "user" };
    const shared = { label: l10n.t("The workspace dictionary"), scope: "workspace" };
    const chosen = workspace.workspaceFolders ? await window.showQuickPick([own, shared]) : own;
    if (!chosen) return;
    const path = await this.server.execute<string>("dictionaryPath", [chosen.scope, activeUri()]);
    await window.showTextDocument(Uri.file(path));
  }

  async switchProfile(): Promise<void> {
    const current = await this.server.execute<string>("profile", [activeUri()]);
    const choices = [
      { label: "writer", detail: l10n.t("Speaks only when it is sure") },
      { label: "learner", detail: l10n.t("Finds more, and is wrong more often") },
    ].map((choice) => ({ ...choice, description: choice.label === current ? l10n.t("In use") : "" }));
    const chosen = await window.showQuickPick(choices);
    if (chosen) await changeSetting("profile", chosen.label);
  }
}
