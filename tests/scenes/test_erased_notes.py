"""Undo and redo stay true when a note that they point to is in the bin, or erased."""

from campaigns.history.transaction import write
from scenes import events
from scenes.models import Scene, SceneTie
from tests.scenes.test_bin import empty


def prepare(table, scene, tie=None, **values):
    with write(table.gm.seat) as transaction:
        transaction.update(transaction.fresh(scene), **values)
        if tie:
            transaction.create(SceneTie(scene=scene, note=tie))
        transaction.log(events.ScenePrepared(scene.pk, "changed"), secret=True)
    return table.last_entry


def erase(table, note):
    table.gm.does("delete_note", note)
    empty(table.gm)


def test_an_undo_leaves_empty_what_pointed_to_an_erased_note(table):
    scene, ford, camp = table.scene("Ambush"), table.note("The ford"), table.note("The camp")
    prepare(table, scene, place_id=ford.pk)
    moved = prepare(table, scene, place_id=camp.pk)
    erase(table, ford)
    table.gm.does("undo", moved)
    assert Scene.objects.get().place is None


def test_the_rest_of_an_action_is_undone_without_the_rows_that_went_with_a_note(table):
    scene, thread = table.scene("Ambush"), table.note("Find a mule")
    entry = prepare(table, scene, tie=thread, title="A truce")
    erase(table, thread)
    table.gm.does("undo", entry)
    assert Scene.objects.get().title == "Ambush"
    assert not SceneTie.everything.exists()


def test_an_action_that_only_made_such_a_row_says_why_it_cannot_be_undone(table):
    scene, thread = table.scene("Ambush"), table.note("Find a mule")
    entry = prepare(table, scene, tie=thread)
    erase(table, thread)
    assert "is erased" in table.gm.is_refused("undo", entry)


def test_a_place_in_the_bin_is_not_in_the_way_of_a_redo(table):
    scene, ford = table.scene("Ambush"), table.note("The ford")
    prepare(table, scene, place_id=ford.pk)
    entry = prepare(table, scene, title="A truce")
    table.gm.does("undo", entry)
    table.gm.does("delete_note", ford)
    table.gm.does("redo", entry)
    assert Scene.objects.get().title == "A truce"
