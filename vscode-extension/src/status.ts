import { DiagnosticSeverity, l10n, languages, StatusBarAlignment, TextDocument, window, workspace } from "vscode";
import { FileStatus, Server } from "./server";
import { isSet } from "./settings";

interface Look {
  icon: string;
  label: string;
  tooltip: string;
  command: string;
}

/** A notebook is all its cells. */
function activeDocuments(): TextDocument[] {
  const cells = window.activeNotebookEditor?.notebook.getCells().map((cell) => cell.document);
  return cells ?? (window.activeTextEditor ? [window.activeTextEditor.document] : []);
}

export function whyUnchecked(status: FileStatus | undefined): string | undefined {
  if (!status) return l10n.t("Files of this kind are not checked.");
  return {
    checking: undefined,
    checked: undefined,
    excluded: l10n.t("The setting “exclude” leaves this file out."),
    disabled: l10n.t("A comment turns checking off in this file."),
    empty: l10n.t("This file has no Chinese prose to check."),
    failed: l10n.t("This file could not be checked: {0}", status.reason ?? ""),
  }[status.state];
}

function lookOfServer({ activity }: Server): Look | undefined {
  const install = l10n.t("Click to install the server.");
  return {
    missing: { icon: "cloud-download", label: l10n.t("Not installed"), tooltip: install, command: "restart" },
    installing: { icon: "loading~spin", label: l10n.t("Installing"), tooltip: "", command: "showLog" },
    stopped: { icon: "error", label: l10n.t("Stopped"), tooltip: l10n.t("Click to restart."), command: "restart" },
    loading: { icon: "loading~spin", label: l10n.t("Loading"), tooltip: "", command: "switchProfile" },
    checking: undefined,
    idle: undefined,
  }[activity];
}

function lookOfFile(server: Server, documents: TextDocument[]): Look {
  const statuses = documents.map((document) => server.statusOf(document));
  const first = (state: string) => statuses.find((status) => status?.state === state);
  const status = first("failed") ?? first("checking") ?? first("checked") ?? first("disabled") ?? statuses.find(Boolean);
  const command = "switchProfile";
  const why = whyUnchecked(status);
  if (status?.state === "failed") return { icon: "error", label: l10n.t("Not checked"), tooltip: why!, command: "showLog" };
  if (why) return { icon: "circle-slash", label: l10n.t("Not checked"), tooltip: why, command };
  if (!status?.profile) return { icon: "sync", label: l10n.t("Checking"), tooltip: "", command };
  const found = documents.flatMap(({ uri }) => languages.getDiagnostics(uri)).filter(({ source }) => source === "cgec-ls");
  const hints = found.filter(({ severity }) => severity === DiagnosticSeverity.Hint).length;
  const tooltip = [
    hints ? l10n.t("Hints, which the Problems view leaves out: {0}.", hints) : "",
    isSet("profile") ? l10n.t("VS Code's settings choose the profile.") : l10n.t("The profile follows the project."),
    l10n.t("Click to switch it."),
  ];
  const label = `${found.length} · ${status.profile}`;
  return { icon: found.length ? "warning" : "check", label, tooltip: tooltip.filter(Boolean).join("\n"), command };
}

/** Says what the server is doing, or whether the active file is checked, by which profile, and with how many findings. */
export class Status {
  private readonly item = window.createStatusBarItem("cgec-ls", StatusBarAlignment.Right);
  private readonly listeners;

  constructor(private readonly server: Server) {
    const events = [
      server.onDidChange,
      window.onDidChangeActiveTextEditor,
      window.onDidChangeActiveNotebookEditor,
      workspace.onDidOpenTextDocument, // also when a document's language changes
      workspace.onDidChangeConfiguration,
      languages.onDidChangeDiagnostics,
    ];
    this.listeners = events.map((event) => event(() => this.show()));
    this.item.name = "cgec-ls";
  }

  private show(): void {
    const documents = activeDocuments();
    const look = lookOfServer(this.server) ?? (documents.length ? lookOfFile(this.server, documents) : undefined);
    if (!look) return this.item.hide();
    this.item.text = `$(${look.icon}) 中文 ${look.label}`;
    this.item.tooltip = `cgec-ls\n${look.tooltip}`.trim(); // a string is shown as plain text
    this.item.command = `cgec-ls.${look.command}`;
    this.item.show();
  }

  dispose(): void {
    [this.item, ...this.listeners].forEach((part) => part.dispose());
  }
}
