import { mkdir } from "node:fs/promises";
import { CancellationToken, ExtensionContext, l10n, window, workspace } from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { activationEvents } from "../package.json";
import { findProgram } from "./program";
import { explicitSettings, SECTION } from "./settings";
import { Activity, Status } from "./status";

// Not every scheme: old versions in a diff, and the preview of fixes, need no checking.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];
const SELECTOR = activationEvents.flatMap((event) => SCHEMES.map((scheme) => ({ scheme, language: event.split(":")[1] })));

export class Server {
  readonly log = window.createOutputChannel("cgec-ls");
  private client?: LanguageClient;
  private starts = 0;

  constructor(
    private readonly context: ExtensionContext,
    private readonly status: Status,
  ) {}

  async restart(): Promise<void> {
    const start = ++this.starts;
    await this.stop();
    const cwd = this.context.globalStorageUri.fsPath;
    await mkdir(cwd, { recursive: true });
    const command = await findProgram(this.context, this.log);
    if (!command || start !== this.starts) return;
    this.log.appendLine(`${command} --stdio`);
    this.client = new LanguageClient(
      SECTION,
      { command, args: ["--stdio"], options: { cwd } },
      {
        documentSelector: SELECTOR,
        outputChannel: this.log,
        initializationOptions: { client: { status: true, trusted: workspace.isTrusted } },
        middleware: { workspace: { configuration: () => [explicitSettings()] } },
      },
    );
    this.client.onNotification("cgec-ls/status", ({ state }: { state: Activity }) => this.status.show(state));
    this.client.onDidChangeState(({ newState }) => this.status.show(newState === State.Stopped ? "stopped" : "loading"));
    await this.client.start();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.status.show("stopped");
    await client?.dispose().catch((error) => this.log.appendLine(String(error)));
  }

  async settingsChanged(): Promise<void> {
    await this.client?.sendNotification("workspace/didChangeConfiguration", { settings: null });
  }

  get running(): LanguageClient {
    if (!this.client?.isRunning()) throw new Error(l10n.t("The server is not running."));
    return this.client;
  }

  execute<Result>(name: string, values: string[], token?: CancellationToken): Promise<Result> {
    const request = { command: `cgec-ls.${name}`, arguments: values };
    return this.running.sendRequest("workspace/executeCommand", request, ...(token ? [token] : []));
  }
}
