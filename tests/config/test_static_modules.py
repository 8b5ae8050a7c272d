import re

from django.core.management import call_command

from config.storage import StaticStorage

IMPORTED = re.compile(r'^import\b[^;"]*"([^"]+)";', re.MULTILINE)


def test_a_collected_module_imports_others_by_their_hashed_names(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    settings.STORAGES = settings.STORAGES | {
        "staticfiles": {"BACKEND": "config.storage.StaticStorage"}
    }
    call_command("collectstatic", interactive=False, verbosity=0)
    hashed = {tmp_path.resolve() / name for name in StaticStorage().hashed_files.values()}
    imported = {
        (module.parent / name).resolve()
        for module in hashed
        if module.suffix == ".js"
        for name in IMPORTED.findall(module.read_text(encoding="utf-8"))
    }
    assert imported
    assert imported <= hashed
