import { basename } from "node:path";
import { commands, Disposable, EventEmitter, l10n, Uri, window, workspace } from "vscode";
import { Server } from "./server";
import { whyUnchecked } from "./status";
import { asMessage } from "./text";

const SCHEME = "cgec-ls-fixed";

/** The path gives the preview its language, and the query names its source. */
function previewOf(source: Uri): Uri {
  return Uri.from({ scheme: SCHEME, path: source.path, query: source.toString() });
}

/** The file that commands are about. In a preview, that is the one it shows. */
export function activeFile(): Uri | undefined {
  const uri = window.activeTextEditor?.document.uri ?? window.activeNotebookEditor?.notebook.uri;
  return uri?.scheme === SCHEME ? Uri.parse(uri.query) : uri;
}

/** A file beside itself with every fix applied. It follows the file's text and its findings. */
export class Preview {
  private readonly changes = new EventEmitter<Uri>();
  private readonly parts: Disposable[];

  constructor(private readonly server: Server) {
    this.parts = [
      this.changes,
      // VS Code asks again only for a preview that is open.
      server.onDidChange((source) => source && this.changes.fire(previewOf(source))),
      workspace.onDidChangeTextDocument(({ document }) => this.changes.fire(previewOf(document.uri))),
      workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changes.event,
        provideTextDocumentContent: (uri) => this.fixedText(Uri.parse(uri.query)),
      }),
    ];
  }

  private async fixedText(source: Uri): Promise<string> {
    const fixed = await this.server.execute<string | null>("fixedText", [source.toString()]).catch(() => null);
    return fixed ?? (await workspace.openTextDocument(source)).getText();
  }

  async show(): Promise<void> {
    const source = window.activeTextEditor && activeFile();
    if (!source) return void window.showInformationMessage(l10n.t("Open a file, or a notebook's cell, first."));
    const why = whyUnchecked(this.server.statusOf(await workspace.openTextDocument(source)));
    if (why) return void window.showInformationMessage(asMessage(why));
    await this.server.running();
    const title = l10n.t("{0} ↔ all fixes", basename(source.path));
    await commands.executeCommand("vscode.diff", source, previewOf(source), title);
  }

  dispose(): void {
    this.parts.forEach((part) => part.dispose());
  }
}
