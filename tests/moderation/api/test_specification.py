import subprocess
import sys

import pytest

from moderation.jobs.sweep import work_off
from moderation.posts.models import Post
from tests.fixtures.api import RUDE
from tests.fixtures.review import decide

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.django_db(transaction=True)
def test_schemathesis_finds_no_500_and_no_undocumented_answer(live_server, platform, moderator, tmp_path):
    # Generated ids are often "0", so these calls get past "no such post".
    platform.submit("0", RUDE)
    work_off()
    decide(moderator, Post.objects.get(), "insult")
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{live_server.url}/api/v1/openapi.json"),
        *("--header", f"Authorization: Bearer {platform.token}", "--checks", CHECKS),
        *("--phases", "examples,fuzzing", "--max-examples", "25", "--generation-deterministic"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    assert Post.objects.count() > 1
