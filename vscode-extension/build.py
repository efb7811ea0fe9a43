"""Builds cgec-ls.vsix, with the server's wheel inside it. It needs Node.js."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from cgec_ls import __version__
from cgec_ls.prose.languages import EDITORS_NAMES
from cgec_ls.user.settings import SCHEMA, Settings

HERE = Path(__file__).parent


def manifest() -> dict[str, Any]:
    """package.json, with the server's own version, languages and settings."""
    package: dict[str, Any] = json.loads((HERE / "package.json").read_bytes())
    settings = {key: schema | {"default": getattr(Settings(), key)} for key, schema in SCHEMA.items()}
    settings["program"] = {"type": "string", "default": "", "scope": "machine-overridable"}
    properties = {f"cgec-ls.{key}": s | {"markdownDescription": f"%setting.{key}%"} for key, s in settings.items()}
    package["contributes"]["configuration"] = {"title": "cgec-ls", "properties": properties}
    return package | {"version": __version__, "activationEvents": [f"onLanguage:{name}" for name in EDITORS_NAMES]}


def main() -> None:
    (HERE / "package.json").write_text(json.dumps(manifest(), indent=2) + "\n", "utf-8")
    shutil.rmtree(HERE / "out", ignore_errors=True)
    shutil.copy(HERE.parent / "LICENSE", HERE)
    npm = shutil.which("npm") or sys.exit("Building the extension needs Node.js: npm is not on the PATH.")
    wheel = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "out/wheel", ".."]
    for command in ([npm, "ci"], [npm, "run", "compile"], wheel):
        subprocess.run(command, cwd=HERE, check=True)
    with next(HERE.glob("out/wheel/*.whl")).open("rb") as built:
        (HERE / "out/wheel.sha256").write_text(hashlib.file_digest(built, "sha256").hexdigest(), "ascii")
    subprocess.run([npm, "run", "package"], cwd=HERE, check=True)


if __name__ == "__main__":
    main()
