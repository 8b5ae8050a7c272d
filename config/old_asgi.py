"""Django's own handler, for programs that mount it. Only `old_names` leads here."""

from django.core.asgi import get_asgi_application

handler = get_asgi_application()
