import json
import sys

import pytest

from tests.fixtures.quick_commands import quick_commands

SLOW_TO_IMPORT = {"gensim", "ninja", "onnxruntime", "plotly", "scipy", "sklearn", "torch", "transformers"}
RUN_ALL = """
import json, sys
from moderation.site import cli

for command in json.loads(sys.argv[1]):
    sys.argv[1:] = command
    cli.main()
print("\\n", *sys.modules)
"""


@pytest.mark.sqlite_only
def test_commands_that_need_no_model_import_no_slow_library(flagdesk, tmp_path):
    flagdesk.program = [sys.executable, "-c", RUN_ALL]
    imported = set(flagdesk(json.dumps(quick_commands(tmp_path))).stdout.splitlines()[-1].split())
    assert "moderation.site.management.commands.restore" in imported
    assert not imported & SLOW_TO_IMPORT
