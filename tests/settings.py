import atexit
import os
import shutil
import tempfile

os.environ["COUNTUP_DATA_DIR"] = tempfile.mkdtemp(prefix="countup-tests-")
atexit.register(shutil.rmtree, os.environ["COUNTUP_DATA_DIR"], ignore_errors=True)

# A DATABASE_URL of the user's own is never touched.
os.environ["DATABASE_URL"] = os.environ.get("COUNTUP_TEST_POSTGRES", "")

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # On disk, so that threads share it and queue for its lock as they do in play.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
STORAGES["staticfiles"] = {"BACKEND": "tests.static_files.PlainStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
