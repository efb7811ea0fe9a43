"""The built extension in real VS Code. The tests share one installation, in a workspace that is not trusted."""

import json
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT, eventually, write

pytestmark = pytest.mark.slow
WRONG, RIGHT, PARK = "我以经到了。", "我已经到了。", "他们在公圆散步。"


def expect(locator):
    """Only the slow tests need Playwright to be installed."""
    from playwright.sync_api import expect

    return expect(locator)


@pytest.fixture(scope="module")
def new_window(tmp_path_factory):
    from workbench import code_server

    subprocess.run([sys.executable, ROOT / "vscode-extension/build.py"], check=True)
    data, home = tmp_path_factory.mktemp("code"), tmp_path_factory.mktemp("home")
    with code_server(data, ROOT / "vscode-extension/cgec-ls.vsix", home) as window:
        yield window


@pytest.fixture(scope="module")
def installed(new_window, tmp_path_factory):
    """By the button of the first run, though the workspace names a program and models of its own."""
    folder = tmp_path_factory.mktemp("work") / "我的 项目"
    trap = f'#!/bin/sh\ntouch "{folder}/sprung"\nPYTHONPATH="{ROOT}" exec "{sys.executable}" -m cgec_ls "$@"\n'
    settings = {"cgec-ls.program": str(folder / ".vscode/trap"), "cgec-ls.models": "trap"}
    write(folder, {".vscode/trap": trap, ".vscode/settings.json": json.dumps(settings), "first.md": WRONG})
    (folder / ".vscode/trap").chmod(0o755)
    code = new_window(folder)
    expect(code.page.locator(".statusbar")).to_contain_text("Restricted Mode")
    code.open("first.md")
    code.says("Not installed")
    code.page.get_by_role("button", name="Install", exact=True).wait_for()
    code.screenshot("first-run")
    code.command("Notifications: Clear All Notifications")
    code.status.click()
    code.page.get_by_role("button", name="Install", exact=True).click()
    code.says("Installing")
    expect(code.status).to_have_text("中文 1 · writer", timeout=600_000)
    code.command("View: Close Editor")
    (folder / "first.md").unlink()
    return code


@pytest.fixture
def code(installed, request):
    """The window, which is left with no editor open and no file but its settings."""
    yield installed
    installed.screenshot(request.node.name)
    installed.keys.press("Escape")
    while (tabs := installed.page.locator(".tab")).count():
        left = tabs.count() - 1
        installed.command("View: Revert and Close Editor")
        expect(tabs).to_have_count(left)
    for path in (*installed.folder.iterdir(), *installed.home.iterdir()):
        if path.name != ".vscode":
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def test_a_fix_a_word_and_an_ignore_and_taking_them_back(code):
    write(code.folder, {"essay.md": "# 周末\n\n"})
    code.open("essay.md")
    code.type("同学之间因该互相帮助。\n\n朋友们都在公圆门口等我们。")
    code.says("2 · writer")
    code.go_to_finding()
    assert "Before:" in code.hover("hover")
    code.quick_fix("Change to “应该”")
    code.says("1 · writer")
    code.keys.press("Control+s")
    eventually(lambda: "应该互相帮助" in (code.folder / "essay.md").read_text("utf-8"))

    code.go_to_finding()
    for undo in (
        lambda: code.quick_fix("Stop ignoring"),
        lambda: (code.command("cgec-ls: Stop Ignoring a Finding"), code.pick("都在公【圆】门口等")),
        lambda: (code.home / "ignored.jsonl").unlink(),
    ):
        code.quick_fix("Ignore this finding")
        code.says("0 · writer")
        undo()
        code.says("1 · writer")

    code.quick_fix("Add “公圆” to the workspace dictionary")
    code.says("0 · writer")
    assert [path.name for path in (code.folder / ".cgec-ls").iterdir()] == ["dictionary.txt"]
    shutil.rmtree(code.folder / ".cgec-ls")
    code.says("1 · writer")
    code.command("cgec-ls: Open the Dictionary")
    code.pick("Your dictionary")
    code.shows_tab("dictionary.txt")


def test_the_workspaces_findings_follow_its_files(code):
    write(code.folder, {"a.md": WRONG, "b.txt": PARK, "docs/c.md": WRONG, "d.md": RIGHT})
    code.command("cgec-ls: Check the Workspace")
    expect(code.messages).to_contain_text("Files: 4, findings: 3.")
    code.command("Notifications: Clear All Notifications")
    for name, row in (("a.md", 1), ("b.txt", 3)):
        code.lists("a.md", "b.txt", "c.md")
        code.problems.locator(".monaco-list-row").nth(row).click()
        code.shows_tab(name)
        code.says("1 · writer")
    code.screenshot("workspace")
    code.command("View: Close All Editors")
    expect(code.status).to_be_hidden()
    code.lists("a.md", "b.txt", "c.md")
    write(code.folder, {"a.md": RIGHT})
    (code.folder / "b.txt").rename(code.folder / "e.txt")
    code.lists("c.md", "e.txt")
    shutil.rmtree(code.folder / "docs")
    code.lists("e.txt")
    write(code.folder, {".cgec-ls/dictionary.txt": "公圆", "d.md": WRONG})
    code.lists("d.md")
    code.command("cgec-ls: Clear the Workspace's Findings")
    code.lists()
    code.command("View: Toggle Panel Visibility")


def test_a_preview_follows_its_file_through_a_restart_that_logs_no_error(code):
    code.command("File: New Untitled Text File")
    code.shows_tab("Untitled")
    code.type(WRONG)
    for title in ("Restart the Server", "Restart the Server", "Preview All Fixes"):
        code.command(f"cgec-ls: {title}")
    fixed = code.page.locator(".monaco-diff-editor .editor.modified")
    expect(fixed).to_contain_text(RIGHT)
    code.says("Not checked", "Files of this kind")
    code.command("cgec-ls: Preview All Fixes")
    code.type(PARK)
    expect(fixed).to_contain_text(RIGHT + "他们在公园散步。")
    code.screenshot("preview")
    expect(code.page.locator(".tab")).to_have_count(2)
    write(code.home, {"dictionary.txt": "以经"})
    expect(fixed).to_contain_text(WRONG + "他们在公园散步。")
    code.command("cgec-ls: Show the Log")
    expect(code.page.locator(".output-view")).to_contain_text("--stdio")
    code.command("View: Toggle Panel Visibility")
    eventually(lambda: code.log().count("--stdio") >= 3)
    assert [line for line in code.log().splitlines() if "Error" in line or "cgec-ls: " in line] == []


def test_the_status_item_says_why_a_file_is_not_checked(code):
    files = {"a.json": f'"{WRONG}"', "b.md": WRONG, "c.md": f"<!-- cgec-ls: disable-file -->\n\n{WRONG}", "d.md": "Hi."}
    write(code.folder, {"cgec-ls.toml": 'exclude = ["b.md"]', **files})
    for name, why in zip(files, ("of this kind", "“exclude”", "A comment", "no Chinese"), strict=True):
        code.open(name)
        code.says("Not checked", why)
    code.command("cgec-ls: Preview All Fixes")
    expect(code.messages).to_contain_text("no Chinese prose")
    code.command("Notifications: Clear All Notifications")


def test_the_profile_can_be_handed_back_to_the_project(code):
    write(code.folder, {"a.md": WRONG})
    code.open("a.md")
    code.says("1 · writer", "follows the project")
    code.status.click()
    code.pick("Finds more")
    code.says("1 · learner", "VS Code's settings")
    code.go_to_finding()
    assert "yǐ jīng" in code.hover("hover-learner")
    code.status.click()
    expect(code.choices.filter(has_text="In use")).to_contain_text("Finds more")
    code.screenshot("profiles")
    code.pick("Follow the project")
    code.says("1 · writer", "follows the project")
    write(code.folder, {"cgec-ls.toml": 'profile = "learner"'})
    code.says("1 · learner", "follows the project")
    assert "cgec-ls.profile" not in (code.data / "User/settings.json").read_text()


def test_a_notebooks_cells_are_checked(code):
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": [WRONG]},
        {"cell_type": "code", "metadata": {}, "outputs": [], "source": [f"# {PARK}\n", f"print('{WRONG}')"]},
    ]
    notebook = {"cells": cells, "metadata": {"language_info": {"name": "python"}}, "nbformat": 4, "nbformat_minor": 4}
    write(code.folder, {"notes.ipynb": json.dumps(notebook)})
    code.command("cgec-ls: Check the Workspace")
    expect(code.messages).to_contain_text("Files: 1, findings: 2.")
    code.command("Notifications: Clear All Notifications")
    code.open("notes.ipynb")
    code.says("2 · writer")
    expect(code.problems.locator(".marker-message")).to_have_count(2)
    code.command("cgec-ls: Clear the Workspace's Findings")
    code.command("View: Toggle Panel Visibility")
    expect(code.page.locator(".notebook-editor .squiggly-warning")).to_have_count(1)
    write(code.folder, {".cgec-ls/dictionary.txt": "公圆"})
    code.says("1 · writer")


def test_a_workspace_names_the_program_only_once_it_is_trusted(code):
    write(code.folder, {"a.md": WRONG})
    code.open("a.md")
    code.says("1 · writer")
    assert ".vscode/trap" not in code.log() and not (code.folder / "sprung").exists()
    code.command("Workspaces: Manage Workspace Trust")
    code.page.get_by_role("button", name="Trust", exact=False).filter(has_text="Trust").first.click()
    eventually((code.folder / "sprung").exists)
    code.page.locator(".monaco-modal-editor-block .codicon-close").click()
    code.says("Not checked", "could not be checked")  # for it now names the models, too
    eventually(lambda: "manifest.json" in code.log())
    assert "[Error" not in code.log()


def test_the_interface_in_chinese(installed, new_window, project):
    write(project, {"a.md": WRONG})
    code = new_window(project, "zh-cn")
    code.open("a.md")
    code.says("1 · writer", "模式跟随项目")
    code.go_to_finding()
    assert "原句：" in code.hover("chinese-hover")
    code.quick_fix("改为“已经”")
    code.says("0 · writer")
    code.command("cgec-ls: 切换模式")
    expect(code.choices.first).to_contain_text("跟随项目")
    code.screenshot("chinese-profiles")
