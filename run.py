"""Runs a command in this checkout's own environment, which it makes the first time.

python3 run.py cgec-ls check examples/周末.md
python3 run.py pytest
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def set_up() -> None:
    wanted, installed = (ROOT / "pyproject.toml").read_bytes(), ENVIRONMENT / "installed.toml"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"cgec-ls needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}.")
    print(f"Installing cgec-ls into {ENVIRONMENT}", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
    if subprocess.call([*pip, "--editable", ".[test]"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Installing failed, for the reason above.")
    installed.write_bytes(wanted)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    set_up()
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    program = shutil.which(sys.argv[1]) or sys.exit(f"There is no program named {sys.argv[1]}.")
    sys.exit(subprocess.call([program, *sys.argv[2:]]))


if __name__ == "__main__":
    main()
