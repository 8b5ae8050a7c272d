from notes.models import Note
from people.models import Relation
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from tests.areas import Area
from tests.growth.tour_requests import filled, get, newest, submit, tap
from tests.people.cast import page


def rows(table, known):
    guild = page(table, "The guild", "faction")
    relation = Relation.objects.create(
        campaign=table.campaign, from_character=known["character"], to_note=guild, label="serves"
    )
    return {"relation": relation}


def crowd(table, size, guild, villain):
    """Members of the guild, each with a tie to the villain."""
    members = Note.objects.bulk_create(
        Note(
            campaign=table.campaign,
            title=f"Clerk {number}",
            page_kind="person",
            audience="everyone",
        )
        for number in range(min(size, 500))
    )
    ends = ({"to_note": guild, "label": "member of"}, {"to_character": villain, "label": "fears"})
    Relation.objects.bulk_create(
        Relation(campaign=table.campaign, from_note=member, secret=False, **end)
        for member in members
        for end in ends
    )


def tour(table, size, scene, ash, villain):
    gm, ana = table.gm, table.ana
    guild = page(table, "The clerks", "faction", audience="everyone")
    writ = page(table, "The sealed writ", "handout", audience="everyone")
    mule = page(table, "The mule", "person", audience="everyone")
    crowd(table, size, guild, villain)
    yield tap(gm, "set_page_emblem", mule, charge="shoe")
    yield get(gm, "note", mule)
    yield tap(gm, "describe_person", villain, role="Toll collector", wants="To be paid")
    yield tap(ana, "describe_person", ash, role="Guard")
    yield get(gm, "edit_description", villain)
    yield filled(gm, "edit_description", villain, public="Tall. %%And a liar.%%")
    yield get(gm, "new_relation", source=f"c{ash.pk}")
    yield get(gm, "relation_ends", picker="target", target_q="Clerk")
    yield submit(gm, "new_relation", source=f"c{ash.pk}", label="owes", target=f"c{villain.pk}")
    relation = newest(Relation)
    yield get(gm, "edit_relation", relation)
    yield filled(gm, "edit_relation", relation, label="owes money to")
    yield tap(gm, "reveal_relation", relation, on="on")
    for person in (gm, ana):
        yield get(person, "characters")
        yield get(person, "person", villain)
        yield get(person, "web")
        yield get(person, "web", around=f"n{guild.pk}", person=f"c{ash.pk}")
        yield get(person, "relations", of=f"n{guild.pk}")
        yield get(person, "note", guild)
    yield tap(gm, "remove_relation", relation)
    if table.campaign.game == "sixten":
        yield from memories(table, ash, writ)


def memories(table, ash, writ):
    ash.refresh_from_db()
    held = ash.sheet.slots[Skill.OBSERVATION]
    ash.sheet = ash.sheet.with_slots(Skill.OBSERVATION, (*held[:4], Slot()))
    ash.save()
    yield get(table.ana, "pick_memory", ash)
    yield get(table.ana, "note", writ)
    request = tap(table.ana, "remember", ash)
    request.path += f"?note={writ.pk}"
    yield request


AREA = Area(
    players="web person relations set_page_emblem",
    owner="describe_person pick_memory remember",
    gm="edit_description new_relation edit_relation relation_ends reveal_relation remove_relation",
    no_pages="relation_ends",
    linear="relation_ends new_relation edit_relation relations web person",
    pages=11,
    subjects="web person relations new_relation edit_relation edit_description pick_memory",
    rows=rows,
    tour=tour,
)
