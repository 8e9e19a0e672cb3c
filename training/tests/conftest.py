import json
import os
import subprocess
from collections.abc import Callable
from typing import Any

import pytest


@pytest.fixture
def fuelpit() -> Callable[..., Any]:
    """Runs a command of the binary with --json, and returns what it prints."""
    binary = os.environ.get("FUELPIT")
    if not binary:
        pytest.fail("set FUELPIT to the path of a `fuelpit` binary", pytrace=False)

    def run(*arguments: object) -> Any:
        done = subprocess.run([binary, *map(str, arguments), "--json"], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
