"""The folder of the user's own files."""

import os
from pathlib import Path

from platformdirs import user_config_path


def user_folder() -> Path:
    return Path(os.environ.get("CGEC_LS_HOME") or user_config_path("cgec-ls", appauthor=False, roaming=True))
