"""Real VS Code, as code-server in Chromium, and what a user does in it. Screenshots go to build/screenshots."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from conftest import ROOT, eventually, write
from playwright.sync_api import TimeoutError, expect, sync_playwright

SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.reduceMotion": "on",
    "editor.fontSize": 16,
    "editor.minimap.enabled": False,
    "editor.unicodeHighlight.nonBasicASCII": False,
    "editor.unicodeHighlight.ambiguousCharacters": False,
    "diffEditor.useInlineViewWhenSpaceIsLimited": False,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "security.workspace.trust.banner": "never",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
}


def _set_language(data, locale):
    """VS Code takes a language only from a pack. This one translates nothing of VS Code's own."""
    maker = {"extensionIdentifier": {"id": "test.empty-pack"}, "version": "1.0.0"}
    pack = {"zh-cn": {"hash": "empty", "extensions": [maker], "translations": {"vscode": str(data / "words.json")}}}
    write(data, {"words.json": '{"contents": {}}', "languagepacks.json": json.dumps(pack)})
    write(data, {"User/argv.json": json.dumps({"locale": locale})})


@contextmanager
def code_server(data, extension, home):
    """Gives a function that opens a folder in a new window."""
    write(data, {"User/settings.json": json.dumps(SETTINGS), "config.yaml": "auth: none\nbind-addr: 127.0.0.1:0\n"})
    program = shutil.which("code-server")
    code = [program, "--config", data / "config.yaml", "--user-data-dir", data, "--extensions-dir", data / "extensions"]
    # code-server needs its own Node.js first. With no cgec-ls on the PATH, the extension must install one.
    folders = (str(Path(program).parent), *os.environ["PATH"].split(os.pathsep))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
        "PATH": os.pathsep.join(folder for folder in folders if not Path(folder, "cgec-ls").exists()),
        "EXTENSIONS_GALLERY": "{}",
        "CGEC_LS_HOME": str(home),
    }
    subprocess.run([*code, "--install-extension", extension], check=True, env=environment)
    with (log := data / "log").open("w") as output:
        offline = [*code, "--disable-telemetry", "--disable-update-check"]
        server = subprocess.Popen(offline, stdout=output, stderr=output, env=environment, start_new_session=True)
    try:
        eventually(lambda: "listening on http" in log.read_text())
        address = re.search(r"http://127\.0\.0\.1:\d+", log.read_text())[0]
        expect.set_options(timeout=90_000)
        with sync_playwright() as playwright:
            chromium = shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])

            def window(folder, locale="en"):
                _set_language(data, locale)
                page = browser.new_page(viewport={"width": 1000, "height": 560})
                page.set_default_timeout(90_000)
                page.route(re.compile(r"^http(?!://127\.0\.0\.1:)"), lambda route: route.abort())
                page.goto(f"{address}/?folder={quote(str(folder))}")
                return Window(page, folder, data, home)

            yield window
    finally:
        os.killpg(server.pid, signal.SIGKILL)


class Window:
    def __init__(self, page, folder, data, home):
        self.page, self.keys, self.folder, self.data, self.home = page, page.keyboard, folder, data, home
        self.status = page.locator('[id="cgec-ls.cgec-ls.cgec-ls"]')
        self.choices = page.locator(".quick-input-list .monaco-list-row")
        self.problems = page.locator(".markers-panel")
        self.messages = page.locator(".notifications-toasts")

    def screenshot(self, name):
        self.page.screenshot(path=ROOT / f"build/screenshots/{name}.png")

    def pick(self, text):
        self.choices.filter(has_text=text).first.click()
        self.page.mouse.move(20, 400)  # off the editor, where it would close hovers and open others

    def command(self, title):
        self.keys.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{title}")
        self.pick(title)

    def open(self, name):
        self.page.get_by_role("treeitem", name=name, exact=True).dblclick()
        self.shows_tab(name)

    def shows_tab(self, name):
        expect(self.page.locator(".tab.active")).to_contain_text(name)

    def type(self, text):
        """At the end of the file, or of a preview's source."""
        self.page.locator(".editor-instance .view-lines").first.click()
        self.keys.press("Control+End")
        self.keys.insert_text(text)

    def says(self, label, tooltip=""):
        expect(self.status).to_have_text(f"中文 {label}")
        if tooltip:
            expect(self.status).to_have_attribute("aria-label", re.compile(re.escape(tooltip)))

    def lists(self, *names):
        """Exactly these files are in the Problems view."""
        expect(self.problems.locator(".resource-label-container .label-name")).to_have_text(list(names))

    def go_to_finding(self):
        expect(self.page.locator(".squiggly-warning").first).to_be_attached()
        self.command("Go to Next Problem (Error, Warning, Info)")
        self.keys.press("Escape")

    def _bring_up(self, popup, ask):
        """VS Code drops a hover or a menu when diagnostics arrive just after it is asked for."""

        def is_up():
            self.keys.press("Escape")
            ask()
            with suppress(TimeoutError):
                popup.wait_for(timeout=2000)
            return popup.is_visible()

        eventually(is_up)

    def hover(self, name):
        shown = self.page.locator(".monaco-hover", has=self.page.locator("strong"))
        self._bring_up(shown, lambda: (self.keys.press("Control+k"), self.keys.press("Control+i")))
        text = shown.inner_text()
        self.screenshot(name)
        self.keys.press("Escape")
        return text

    def quick_fix(self, title):
        self._bring_up(self.page.locator(".action-widget", has_text=title), lambda: self.keys.press("Control+."))
        self.screenshot(f"actions-{title.split()[0]}")
        while title not in self.page.locator(".action-widget .monaco-list-row.focused").inner_text():
            self.keys.press("ArrowDown")
        self.keys.press("Enter")

    def log(self):
        return "".join(path.read_text("utf-8") for path in self.data.glob("logs/**/*-cgec-ls.log"))
