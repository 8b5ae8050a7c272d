from django.urls import path

from campaigns.web.routes import game_view
from reference.words.views import words

urlpatterns = [
    path("c/<int:campaign_id>/rules/", game_view(lambda game: game.rules), name="rules"),
    path("c/<int:campaign_id>/rules/dice/", game_view(lambda game: game.roller), name="roller"),
    path("c/<int:campaign_id>/rules/words/", words, name="words"),
]
