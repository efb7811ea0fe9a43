import json
import re
import runpy

from conftest import ROOT

EXTENSION = ROOT / "vscode-extension"


def test_the_manifest_follows_the_server_and_all_its_words_are_translated():
    package = (EXTENSION / "package.json").read_text("utf-8")
    assert json.loads(package) == json.loads(json.dumps(runpy.run_path(str(EXTENSION / "build.py"))["manifest"]()))
    for name in ("package.nls.json", "package.nls.zh-cn.json"):
        assert set(json.loads((EXTENSION / name).read_bytes())) == set(re.findall(r'"%([\w.]+)%"', package))
    code = "".join(path.read_text("utf-8") for path in EXTENSION.glob("src/*.ts"))
    assert set(json.loads((EXTENSION / "l10n/bundle.l10n.zh-cn.json").read_bytes())) == set(
        re.findall(r'l10n\.t\("(.*?)"', code)
    )
