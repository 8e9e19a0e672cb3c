import os
from pathlib import Path

import pytest
from arena import Arena


@pytest.fixture
def arena(tmp_path: Path) -> Arena:
    binary = os.environ.get("FUELPIT")
    if not binary:
        pytest.fail("set FUELPIT to the path of a `fuelpit` binary", pytrace=False)
    return Arena(binary, tmp_path)
