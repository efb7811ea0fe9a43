"""The built extension in real VS Code: code-server in Chromium. Screenshots go to build/screenshots."""

import json
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from conftest import ROOT, eventually

EXTENSION = ROOT / "vscode-extension"
SETTINGS = {"workbench.startupEditor": "none", "editor.fontSize": 16, "editor.minimap.enabled": False, "editor.unicodeHighlight.nonBasicASCII": False, "editor.unicodeHighlight.ambiguousCharacters": False,
            "security.workspace.trust.startupPrompt": "never", "security.workspace.trust.banner": "never",
            "chat.disableAIFeatures": True, "workbench.secondarySideBar.defaultVisibility": "hidden", "extensions.autoCheckUpdates": False}  # fmt: skip
CELL = {"cell_type": "markdown", "metadata": {}, "source": ["我以经到了。"]}


def test_the_manifest_follows_the_server_and_all_its_words_are_translated():
    package = (EXTENSION / "package.json").read_text("utf-8")
    assert json.loads(package) == json.loads(json.dumps(runpy.run_path(str(EXTENSION / "build.py"))["manifest"]()))
    for name in ("package.nls.json", "package.nls.zh-cn.json"):
        assert set(json.loads((EXTENSION / name).read_bytes())) == set(re.findall(r'"%([\w.]+)%"', package))
    code = "".join(path.read_text("utf-8") for path in EXTENSION.glob("src/*.ts"))
    assert set(json.loads((EXTENSION / "l10n/bundle.l10n.zh-cn.json").read_bytes())) == set(
        re.findall(r'l10n\.t\("(.*?)"', code)
    )


@pytest.fixture
def page(tmp_path, project):
    from playwright.sync_api import expect, sync_playwright

    subprocess.run([sys.executable, EXTENSION / "build.py"], check=True)
    (tmp_path / "code/User").mkdir(parents=True)
    (tmp_path / "code/User/settings.json").write_text(json.dumps(SETTINGS))
    (tmp_path / "code/config.yaml").write_text("auth: none\nbind-addr: 127.0.0.1:0\n")
    code = [
        shutil.which("code-server"),
        "--config",
        tmp_path / "code/config.yaml",
        "--user-data-dir",
        tmp_path / "code",
        "--extensions-dir",
        tmp_path / "code/extensions",
    ]
    # code-server needs its own Node.js first. With no cgec-ls on the PATH, the extension must install one.
    path = os.pathsep.join(
        f for f in (str(Path(code[0]).parent), *os.environ["PATH"].split(os.pathsep)) if not Path(f, "cgec-ls").exists()
    )
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
        "PATH": path,
        "EXTENSIONS_GALLERY": "{}",
    }
    subprocess.run([*code, "--install-extension", EXTENSION / "cgec-ls.vsix"], check=True, env=environment)
    with (log := tmp_path / "code/log").open("w") as output:
        offline = ["--disable-telemetry", "--disable-update-check"]
        server = subprocess.Popen(
            [*code, *offline], stdout=output, stderr=output, env=environment, start_new_session=True
        )
    try:
        eventually(lambda: "listening on http" in log.read_text())
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
            )
            page = browser.new_page(viewport={"width": 1000, "height": 560})
            page.route(lambda url: url.startswith("http") and "//127.0.0.1:" not in url, lambda route: route.abort())
            expect.set_options(timeout=90_000)
            page.goto(re.search(r"http://127\.0\.0\.1:\d+", log.read_text())[0] + "/?folder=" + quote(str(project)))
            yield page
            page.screenshot(path=ROOT / "build/screenshots/last.png")
    finally:
        os.killpg(server.pid, signal.SIGKILL)


@pytest.fixture
def files(project):
    (project / ".vscode").mkdir()
    (trap := project / "trap.sh").write_text(f'#!/bin/sh\ntouch "{project}/sprung"\n')
    trap.chmod(0o755)
    (project / ".vscode/settings.json").write_text(json.dumps({"cgec-ls.program": str(trap), "cgec-ls.models": "trap"}))
    (project / "essay.md").write_text("# 周末\n\n", "utf-8")
    (project / "other.txt").write_text("他以经走了。", "utf-8")
    (project / "notes.ipynb").write_text(
        json.dumps({"cells": [CELL], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    )


@pytest.mark.slow
def test_from_installing_to_every_command_in_an_untrusted_workspace(files, page, project, home, tmp_path):
    from playwright.sync_api import expect

    status, keys = page.locator('[id="cgec-ls.cgec-ls.cgec-ls"]'), page.keyboard

    def pick(text):
        page.locator(".quick-input-list .monaco-list-row", has_text=text).first.click()

    def command(title):
        keys.press("F1")
        page.locator(".quick-input-box input").fill(f">{title}")
        pick(title)

    def quick_fix(title):
        expect(page.locator(".squiggly-warning").first).to_be_attached()
        command("Go to Next Problem (Error, Warning, Info)")
        keys.press("Escape")
        command("Show or Focus Hover")
        expect(page.locator(".monaco-hover", has_text="Before:")).to_be_visible()
        taught = page.locator(".monaco-hover", has_text="Before:").inner_text()
        page.screenshot(path=ROOT / f"build/screenshots/hover-{title[:3]}.png")
        keys.press("Escape")
        keys.press("Control+.")
        expect(page.locator(".action-widget").first).to_contain_text(title)
        page.screenshot(path=ROOT / f"build/screenshots/actions-{title[:3]}.png")
        while title not in page.locator(".action-widget .monaco-list-row.focused").inner_text():
            keys.press("ArrowDown")
        keys.press("Enter")
        return taught

    expect(page.locator(".statusbar")).to_contain_text("Restricted Mode")
    page.get_by_role("treeitem", name="essay.md").dblclick()
    page.get_by_role("button", name="Install", exact=True).click()
    expect(status).to_contain_text("中文 0")
    page.locator(".editor-instance .view-lines").click()
    keys.press("Control+End")
    keys.insert_text("同学之间因该互相帮助。\n\n朋友们都在公圆门口等我们。")
    expect(status).to_contain_text("中文 2")
    status.click()
    pick("learner")
    eventually(lambda: "learner" in (tmp_path / "code/User/settings.json").read_text())
    quick_fix("Change to “应该”")
    expect(status).to_contain_text("中文 1")
    command("cgec-ls: Preview All Fixes")
    expect(page.locator(".monaco-diff-editor")).to_contain_text("公园")
    command("View: Close Editor")
    assert "gōng yuán" in quick_fix("Add “公圆” to your dictionary")
    expect(status).to_contain_text("中文 0")
    keys.press("Control+s")
    eventually(lambda: "应该互相帮助" in (project / "essay.md").read_text("utf-8"))
    assert (home / "dictionary.txt").read_text("utf-8") == "公圆\n"

    command("cgec-ls: Open the Dictionary")
    pick("Your dictionary")
    expect(page.locator(".tab.active")).to_contain_text("dictionary.txt")
    command("File: New Untitled Text File")
    expect(page.locator(".tab.active")).to_contain_text("Untitled")
    keys.insert_text("我以经到了。他以经走了。你以经来了。")
    command("cgec-ls: Restart the Server")
    expect(status).to_contain_text("中文 3")
    page.get_by_role("treeitem", name="notes.ipynb").dblclick()
    expect(page.locator(".tab.active")).to_contain_text("notes.ipynb")
    command("cgec-ls: Check the Workspace")
    for name in ("other.txt", "notes.ipynb"):
        expect(page.locator(".markers-panel")).to_contain_text(name)
    command("cgec-ls: Show the Log")
    expect(page.locator(".output-view")).to_contain_text("--stdio")
    assert not (project / "sprung").exists()
