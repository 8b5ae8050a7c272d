from tests.vaults.conftest import own_uploads  # noqa: F401
