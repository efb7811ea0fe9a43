import { l10n, languages, StatusBarAlignment, window } from "vscode";

export type Activity = "loading" | "checking" | "idle" | "stopped";

/** Shows what the server is doing, or the number of findings in the active file. */
export class Status {
  private readonly item = window.createStatusBarItem("cgec-ls", StatusBarAlignment.Right);
  private readonly listeners = [
    window.onDidChangeActiveTextEditor(() => this.show()),
    languages.onDidChangeDiagnostics(() => this.show()),
  ];
  private activity: Activity = "stopped";

  show(activity = this.activity): void {
    this.activity = activity;
    const uri = window.activeTextEditor?.document.uri;
    const count = uri ? languages.getDiagnostics(uri).filter((found) => found.source === "cgec-ls").length : 0;
    const labels = {
      loading: `$(loading~spin) 中文 ${l10n.t("Loading")}`,
      checking: `$(sync) 中文 ${l10n.t("Checking")}`,
      idle: `$(${count ? "warning" : "check"}) 中文 ${count}`,
      stopped: `$(circle-slash) 中文 ${l10n.t("Stopped")}`,
    };
    const isStopped = activity === "stopped";
    this.item.text = labels[activity];
    this.item.command = isStopped ? "cgec-ls.restart" : "cgec-ls.switchProfile";
    this.item.tooltip = isStopped ? l10n.t("cgec-ls: click to restart") : l10n.t("cgec-ls: click to switch the profile");
    this.item.show();
  }

  dispose(): void {
    [this.item, ...this.listeners].forEach((part) => part.dispose());
  }
}
