from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Rewrites a module's imports to hashed names, so that a browser never mixes two releases."""

    support_js_module_import_aggregation = True
