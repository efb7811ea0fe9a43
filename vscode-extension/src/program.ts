// Finds the server, or installs it. Nothing here runs in, or is looked for in, the workspace.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { isAbsolute, join, relative } from "node:path";
import { promisify } from "node:util";
import { ExtensionContext, l10n, OutputChannel, ProgressLocation, window, workspace } from "vscode";
import which from "which";
import { SECTION } from "./settings";

const PYTHONS = ["python3.13", "python3.12", "python3.11", "python3", "python", "py"];
const IS_SUPPORTED = "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))";
const run = promisify(execFile);

function inEnvironment(folder: string, name: string): string {
  return process.platform === "win32" ? join(folder, "Scripts", `${name}.exe`) : join(folder, "bin", name);
}

/** The PATH may hold relative entries, and Windows looks in the current folder first. */
async function onPath(name: string): Promise<string | undefined> {
  const folders = workspace.isTrusted ? [] : (workspace.workspaceFolders ?? []);
  const isOutside = (path: string, folder: string) =>
    relative(folder, path).startsWith("..") || isAbsolute(relative(folder, path));
  const found = (await which(name, { all: true, nothrow: true })) ?? [];
  return found.find((path) => isAbsolute(path) && folders.every((folder) => isOutside(path, folder.uri.fsPath)));
}

async function findPython(cwd: string): Promise<string> {
  for (const python of await Promise.all(PYTHONS.map(onPath))) {
    if (python && (await run(python, ["-c", IS_SUPPORTED], { cwd }).catch(() => false))) return python;
  }
  throw new Error(l10n.t("No Python 3.11, 3.12 or 3.13 is on the PATH. Install one, then run “cgec-ls: Restart the Server”."));
}

/** From the wheel inside the extension, so that the two always match. */
async function install(context: ExtensionContext, folder: string, log: OutputChannel): Promise<void> {
  const cwd = context.globalStorageUri.fsPath;
  const python = await findPython(cwd);
  const [wheel] = await readdir(context.asAbsolutePath("out/wheel"));
  const pip = ["-m", "pip", "install", "--only-binary", ":all:", context.asAbsolutePath(`out/wheel/${wheel}`)];
  try {
    await run(python, ["-m", "venv", "--clear", folder], { cwd });
    log.append((await run(inEnvironment(folder, "python"), pip, { cwd })).stdout);
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    const { stdout = "", stderr = "", message } = error as Error & { stdout?: string; stderr?: string };
    log.appendLine(stdout + message);
    throw new Error(l10n.t("Installing failed: {0}", (stderr || stdout || message).trim().split("\n").slice(-2).join(" ")));
  }
}

/** The server that the user names, or else the extension's own, or else the one on the PATH. */
export class Program {
  private installing?: Thenable<void>;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: OutputChannel,
  ) {}

  private get folder(): string {
    return join(this.context.globalStorageUri.fsPath, "server");
  }

  /** Written last, and named for the wheel, so that neither half an installation nor an older one is taken. */
  private get receipt(): string {
    return join(this.folder, `installed-${readFileSync(this.context.asAbsolutePath("out/wheel.sha256"), "ascii")}`);
  }

  /** Undefined if there is none. */
  async find(): Promise<string | undefined> {
    const chosen = workspace.getConfiguration(SECTION).get<string>("program");
    if (!chosen) return existsSync(this.receipt) ? inEnvironment(this.folder, "cgec-ls") : onPath("cgec-ls");
    const found = isAbsolute(chosen) ? await which(chosen, { nothrow: true }) : await onPath(chosen);
    if (!found) throw new Error(l10n.t("The setting cgec-ls.program names {0}, which is not a program.", chosen));
    return found;
  }

  async install(): Promise<void> {
    const progress = { location: ProgressLocation.Notification, title: l10n.t("Installing cgec-ls") };
    this.installing ??= window.withProgress(progress, async () => {
      await install(this.context, this.folder, this.log);
      await writeFile(this.receipt, "");
    });
    try {
      await this.installing;
    } finally {
      this.installing = undefined;
    }
  }

  get isInstalling(): boolean {
    return this.installing !== undefined;
  }
}
