from django.urls import path

from campaigns.web.routes import Routes
from people.views import person, relations, web

urlpatterns: Routes = [
    path("people/web/", web.web, name="web"),
    path("people/<int:character_id>/", person.person, name="person"),
    path("people/<int:character_id>/describe/", person.describe, name="describe_person"),
    path("people/<int:character_id>/text/", person.edit_description, name="edit_description"),
    path("people/pages/<int:note_id>/emblem/", person.set_page_emblem, name="set_page_emblem"),
    path("relations/", relations.listing, name="relations"),
    path("relations/new/", relations.add, name="new_relation"),
    path("relations/ends/", relations.ends, name="relation_ends"),
    path("relations/<int:relation_id>/", relations.edit, name="edit_relation"),
    path("relations/<int:relation_id>/reveal/", relations.reveal, name="reveal_relation"),
    path("relations/<int:relation_id>/remove/", relations.remove, name="remove_relation"),
]
