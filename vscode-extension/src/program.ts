// Finds the server, or installs it. Nothing here runs in, or is looked for in, the workspace.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { isAbsolute, join, relative } from "node:path";
import { promisify } from "node:util";
import { ExtensionContext, l10n, OutputChannel, ProgressLocation, window, workspace } from "vscode";
import which from "which";
import { version } from "../package.json";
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

/** Undefined if the user declines to install it. */
export async function findProgram(context: ExtensionContext, log: OutputChannel): Promise<string | undefined> {
  const chosen = workspace.getConfiguration(SECTION).get<string>("program");
  if (chosen) {
    const found = isAbsolute(chosen) ? await which(chosen, { nothrow: true }) : await onPath(chosen);
    if (!found) throw new Error(l10n.t("The setting cgec-ls.program names {0}, which is not a program.", chosen));
    return found;
  }
  const folder = join(context.globalStorageUri.fsPath, "server");
  const finished = join(folder, `installed-${version}`);
  if (!existsSync(finished)) {
    const found = await onPath("cgec-ls");
    if (found) return found;
    const offer = l10n.t("cgec-ls needs its server. Install it into the extension's storage? This downloads Python libraries once.");
    if (!(await window.showInformationMessage(offer, l10n.t("Install")))) return undefined;
    const progress = { location: ProgressLocation.Notification, title: l10n.t("Installing cgec-ls") };
    await window.withProgress(progress, () => install(context, folder, log));
    await writeFile(finished, "");
  }
  return inEnvironment(folder, "cgec-ls");
}
