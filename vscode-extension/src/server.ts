import { mkdir } from "node:fs/promises";
import { CancellationToken, EventEmitter, ExtensionContext, l10n, languages, TextDocument, Uri, window, workspace } from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { activationEvents } from "../package.json";
import { Program } from "./program";
import { explicitSettings, SECTION } from "./settings";

// Not every scheme: old versions in a diff, and the preview of fixes, need no checking.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];
const SELECTOR = activationEvents.flatMap((event) => SCHEMES.map((scheme) => ({ scheme, language: event.split(":")[1] })));
const NEWEST_COMMAND = "cgec-ls.unignore"; // a server without it does not report on files either

export type Activity = "missing" | "installing" | "loading" | "checking" | "idle" | "stopped";
export interface FileStatus {
  state: "checking" | "checked" | "excluded" | "disabled" | "empty" | "failed";
  profile?: string;
  reason?: string;
}

class Client extends LanguageClient {
  private isDismissed = false;

  /** The library counts as errors the exit that it has asked for, and each message that this cuts short. */
  override error(message: string, data?: unknown, showNotification?: boolean | "force"): void {
    if (!this.isDismissed) super.error(message, data, showNotification);
  }

  override dispose(): Promise<void> {
    this.isDismissed = true;
    return super.dispose();
  }

  /** After a crash, the library starts the server again by itself. */
  async comesUp(): Promise<boolean> {
    if (this.state === State.Starting) await this.start().catch(() => undefined);
    return this.isRunning();
  }
}

/** The server's process, and what it has told of itself. */
export class Server {
  readonly log = window.createOutputChannel("cgec-ls");
  private readonly changes = new EventEmitter<Uri | undefined>();
  /** With the file's URI, where only that file's status has changed. */
  readonly onDidChange = this.changes.event;
  activity: Activity = "loading";
  private readonly files = new Map<string, FileStatus>();
  private readonly closing = workspace.onDidCloseTextDocument(({ uri }) => this.files.delete(uri.toString()));
  private readonly program: Program;
  private client?: Client;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly context: ExtensionContext) {
    this.program = new Program(context, this.log);
  }

  /** A client cannot be stopped while it starts, so starts and stops take turns. */
  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const done = this.turn.then(step);
    this.turn = done.catch(() => undefined);
    return done;
  }

  async restart(): Promise<void> {
    if (this.program.isInstalling || (await this.inTurn(() => this.startAfresh()))) return;
    const offer = l10n.t("cgec-ls needs its server. Install it into the extension's storage? This downloads Python libraries once.");
    if (!(await window.showInformationMessage(offer, l10n.t("Install")))) return;
    this.become("installing");
    await this.program.install().finally(() => this.become("missing"));
    await this.inTurn(() => this.startAfresh());
  }

  /** False if there is no program to start. */
  private async startAfresh(): Promise<boolean> {
    await this.stopNow();
    const cwd = this.context.globalStorageUri.fsPath;
    await mkdir(cwd, { recursive: true });
    const command = await this.program.find();
    if (!command) {
      this.become("missing");
      return false;
    }
    this.log.appendLine(`${command} --stdio`);
    const client = (this.client = new Client(
      SECTION,
      { command, args: ["--stdio"], options: { cwd } },
      {
        documentSelector: SELECTOR,
        outputChannel: this.log,
        initializationOptions: { client: { status: true, trusted: workspace.isTrusted } },
        middleware: { workspace: { configuration: () => [explicitSettings()] } },
      },
    ));
    client.onNotification("cgec-ls/status", ({ state }: { state: Activity }) => this.become(state));
    client.onNotification("cgec-ls/fileStatus", ({ uri, ...status }: FileStatus & { uri: string }) => {
      this.files.set(uri, status);
      this.changes.fire(Uri.parse(uri));
    });
    client.onDidChangeState(({ newState }) => {
      this.files.clear();
      this.become(newState === State.Stopped ? "stopped" : "loading");
    });
    await client.start();
    if (!client.initializeResult?.capabilities.executeCommandProvider?.commands.includes(NEWEST_COMMAND)) {
      await this.stopNow();
      throw new Error(l10n.t("{0} is older than the extension. Upgrade it, then run “cgec-ls: Restart the Server”.", command));
    }
    return true;
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopNow());
  }

  private async stopNow(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (await client?.comesUp()) await client?.dispose().catch((error) => this.log.appendLine(String(error)));
    else client?.diagnostics?.dispose();
    this.become("stopped");
  }

  private become(activity: Activity): void {
    this.activity = activity;
    this.changes.fire(undefined);
  }

  /** Undefined for a kind of document that is never sent to the server. */
  statusOf(document: TextDocument): FileStatus | undefined {
    if (!languages.match(SELECTOR, document)) return undefined;
    return this.files.get(document.uri.toString()) ?? { state: "checking" };
  }

  /** It waits for a start that is under way. */
  async running(): Promise<LanguageClient> {
    await this.turn;
    const client = this.client;
    if (!client || !(await client.comesUp())) throw new Error(l10n.t("The server is not running."));
    return client;
  }

  async execute<Result>(name: string, values: string[], token?: CancellationToken): Promise<Result> {
    const client = await this.running();
    const request = { command: `cgec-ls.${name}`, arguments: values };
    return client.sendRequest("workspace/executeCommand", request, ...(token ? [token] : []));
  }

  dispose(): void {
    [this.closing, this.changes].forEach((part) => part.dispose());
  }
}
