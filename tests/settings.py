"""The site's settings with a throw-away home. TEST_DATABASE_URL runs the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["FLAGDESK_HOME"] = tempfile.mkdtemp(prefix="flagdesk-tests-")
atexit.register(shutil.rmtree, os.environ["FLAGDESK_HOME"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["HF_ASSETS_CACHE"] = os.environ["FLAGDESK_HOME"] + "/assets"
os.environ["FLAGDESK_STARTING_MODEL"] = "fast"
os.environ["REDIS_URL"] = ""
# Playwright keeps an event loop running in the tests' thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from moderation.site.settings import *  # noqa: E402, F403
from moderation.site.settings import DATABASES, FLAGDESK_HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["CONN_MAX_AGE"] = 0
if not os.environ["DATABASE_URL"]:
    # A file, so that threads lock each other as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(FLAGDESK_HOME / "tests.sqlite3")}
