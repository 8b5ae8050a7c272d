from functools import cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class PlainStorage(StaticFilesStorage):
    """It needs no collected files. Each address is kept, since a page asks for dozens."""

    url = cache(StaticFilesStorage.url)
