import io
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks.client import SERVER, Client
from cgec_ls import Checker
from cgec_ls.cli import main

ROOT = Path(__file__).parents[1]
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees, or changes, the real user's files."""
    monkeypatch.setenv("CGEC_LS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return tmp_path / "home"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "我的 项目").mkdir()
    return tmp_path / "我的 项目"


@pytest.fixture(scope="session")
def checker():
    return Checker()


@pytest.fixture(scope="session")
def data():
    if not (folder := ROOT.parent / "shared/data").is_dir():
        pytest.skip("needs the data folder of docs/training.md at ../shared/data")
    return folder


@pytest.fixture
def model_copy(tmp_path):
    return Path(shutil.copytree(ROOT / "models", tmp_path / "模型 副本"))


def documented(page, language):
    """The first block of code in that language."""
    return re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def patched(code, *arguments):
    """The real program, with a probe or a fault put in first."""
    return [sys.executable, "-c", f"{code}\nfrom cgec_ls.cli import main\nmain()", *arguments]


@pytest.fixture
def start(project):
    clients = []

    def start(command=SERVER, options=(), **more):
        clients.append(client := Client(command))
        client.initialize(project, options={"pause": 0, **dict(options)}, **more)
        return client

    yield start
    for client in clients:
        client.stop()


@pytest.fixture
def cli(project):
    def run(*arguments, stdin="", before=""):
        done = subprocess.run(
            patched(before, *map(str, arguments)), input=stdin.encode(), capture_output=True, cwd=project
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


class _Terminal(io.BytesIO):
    def isatty(self):
        return True


@pytest.fixture
def command(project, monkeypatch):
    """As `cli`, but in this process, which loads the models once. Bytes that are not UTF-8 come as surrogates."""
    monkeypatch.chdir(project)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)

    def run(*arguments, stdin=b"", terminal=False):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        out, error = io.TextIOWrapper(_Terminal() if terminal else io.BytesIO()), io.TextIOWrapper(io.BytesIO())
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
            patch.setattr(sys, "argv", ["cgec-ls", *map(str, arguments)])
            for name, stream in {"stdin": io.TextIOWrapper(io.BytesIO(data)), "stdout": out, "stderr": error}.items():
                patch.setattr(sys, name, stream)
            main()
        return stop.value.code, *(s.detach().getvalue().decode(errors="surrogateescape") for s in (out, error))

    return run


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
