from django.urls import path

from campaigns.web.routes import Routes
from world.views import arranging, binning, editing, front, page, timeline

urlpatterns: Routes = [
    path("notes/", front.notes, name="notes"),
    path("notes/new/", editing.write, name="new_note"),
    path("notes/parents/", editing.parent_options, name="parent_options"),
    path("notes/sort/", arranging.sort_page, name="sort_pages"),
    path("notes/sort/save/", arranging.sort, name="sort_notes"),
    path("notes/take-back/", arranging.take_back, name="take_back_pages"),
    path("notes/<int:note_id>/", page.note, name="note"),
    path("notes/<int:note_id>/edit/", editing.write, name="edit_note"),
    path("notes/<int:note_id>/delete/", binning.delete, name="delete_note"),
    path("notes/<int:note_id>/restore/", binning.restore, name="restore_note"),
    path("notes/<int:note_id>/status/", page.set_status, name="set_thread_status"),
    path("notes/<int:note_id>/cover/", page.set_cover, name="set_cover"),
    path("notes/<int:note_id>/tie/", page.tie_scene, name="tie_scene"),
    path("notes/<int:note_id>/untie/", page.untie_scene, name="untie_scene"),
    path("notes/<int:note_id>/move/", arranging.move_page, name="move_page"),
    path("notes/<int:note_id>/move/save/", arranging.move, name="move_note"),
    path("notes/<int:note_id>/branch/", arranging.branch_page, name="branch_readers"),
    path("notes/<int:note_id>/branch/share/", arranging.share_branch, name="share_branch"),
    path("bin/", binning.bin_page, name="bin"),
    path("timeline/", timeline.timeline, name="timeline"),
]
