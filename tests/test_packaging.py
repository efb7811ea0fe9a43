"""Installs outside the checkout, from wheels only, under a path with Chinese and a space in it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

pytestmark = pytest.mark.slow
PLATFORMS = ("x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin", "x86_64-pc-windows-msvc")
OFFLINE = "import sys; sys.addaudithook(lambda event, _: event.startswith('socket.') and sys.exit(event))\n"


@pytest.fixture(autouse=True)
def away_from_the_checkout(monkeypatch, project):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(project)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(["uv", "build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT], check=True)
    return {"wheel": next(folder.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}


@pytest.mark.parametrize(
    ("version", "installer", "source"),
    [
        ("3.11", "pip", "git"),
        ("3.11", "uv --resolution lowest-direct", "requirements"),
        ("3.13", "pip", "wheel"),
        ("3.13", "uv", "git"),
        ("3.13", "uv", "wheel"),
    ],
)
def test_it_installs_and_checks_a_file_offline(sources, project, version, installer, source):
    folder, (tool, *options) = project / "我的 软件", installer.split()
    python, bare = folder / "bin/python", ["--without-pip"] * (tool == "uv")
    subprocess.run([shutil.which(f"python{version}"), "-m", "venv", *bare, folder], check=True)
    install = (
        [python, "-m", "pip", "install", "--no-compile"]
        if tool == "pip"
        else ["uv", "pip", "install", "--python", python]
    )
    wanted = [sources[source]] if source in sources else [sources["wheel"], "-r", ROOT / "pyproject.toml"]
    built_here = ["--no-binary", "cgec-ls"] * (source == "git")
    if tool == "uv" and built_here:
        wanted = [f"cgec-ls @ {wanted[0]}"]  # it must know the name to allow the build
    subprocess.run([*install, *options, "--quiet", "--only-binary", ":all:", *built_here, *wanted], check=True)
    for name in ("md", "tex", "typ", "rst", "org"):
        Path(f"草稿 一.{name}").write_text("我以經通知他們了。\n", "utf-8")
    code = OFFLINE + "from cgec_ls.cli import main; main()"
    done = subprocess.run([python, "-c", code, "check", *Path().glob("草稿*")], capture_output=True, text=True)
    assert done.stdout.count("“已經”") == 5, done.stderr
    doctor = subprocess.run([folder / "bin/cgec-ls", "doctor"], capture_output=True, text=True, check=True)
    assert f"Models in {folder}" in doctor.stdout
    subprocess.run([python, "-c", "import cgec_ls.server.main, cgec_ls.score.errant"], check=True)
    shutil.rmtree(folder)


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13"])
def test_every_dependency_has_wheels(version, platform):
    target = ["--python", sys.executable, "--python-version", version, "--python-platform", platform]
    done = subprocess.run(
        ["uv", "pip", "compile", "--only-binary", ":all:", *target, ROOT / "pyproject.toml"],
        capture_output=True,
        text=True,
    )
    assert "ctranslate2==" in done.stdout, done.stderr
