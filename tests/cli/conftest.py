import json

import pytest

from ccq_tui.cli.main import main


@pytest.fixture
def ccq(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in arguments else out

    return run
