"""Plugs the games, and the higher apps, into the lower apps that call on them."""

from django.contrib.auth.signals import user_logged_in
from django.utils.module_loading import import_string

import api.actions
import archives.views.characters
import archives.views.seating
import characters.search
import loot.access
import loot.actions.preparing
import loot.notices
import loot.search
import maps.actions
import notes.access
import notes.batches
import notes.milestones
import notes.pictures
import people.actions
import people.search
import scenes.search
import schedule.actions
import schedule.next_game
import showing.access
import showing.actions.receiving
import showing.popups
import webhooks.notices
import whispers.popups
from abilities import reminders
from accounts import sign_ins
from archives import pictures, tables
from campaigns import extensions, games
from campaigns.actions import check_seats
from campaigns.games import GameSystem
from campaigns.history.viewpoint import names_from
from campaigns.models import Seat
from characters.models import Character
from config.games import GAMES
from encounters.actions import check_running, is_in_encounter, pause_all
from play import first_steps
from play.game import game_notices, game_popups
from play.home import standing
from reference.search import found_rules
from scenes import emblems, mask_periods, visibility
from scenes.actions import bin, planning, playing, sessions
from scenes.game import check_plan
from scenes.models import GameSession, Scene
from world.pictures import showing as shown_pictures


def install(game: GameSystem) -> None:
    games.installed[game.key] = game
    tables.add_tables(game.archive_tables)


def install_games() -> None:
    for path in GAMES.values():
        install(import_string(path))


def fill_extensions() -> None:
    user_logged_in.connect(sign_ins.note_the_day)
    extensions.row_names.update(
        seat=names_from(Seat, "name"),
        character=names_from(Character, "name"),
        scene=names_from(Scene, "title"),
        session=names_from(GameSession, "number"),
    )
    extensions.link_targets.update(
        note=notes.access.link_targets,
        picture=notes.pictures.link_targets,
        character=characters.search.link_targets,
        scene=scenes.search.link_targets,
    )
    extensions.pictures_shown += [
        shown_pictures.portraits,
        shown_pictures.public_texts,
        shown_pictures.scene_pictures,
        showing.access.pictures_received,
        showing.access.pictures_on_the_tv,
        showing.access.pictures_read_aloud,
    ]
    extensions.masks += [visibility.masks_of]
    extensions.in_view += [visibility.in_view]
    extensions.on_show += [visibility.is_on_show]
    extensions.pictures_shown += [loot.access.pictures_shown]
    extensions.emblems_on_stage += [emblems.on_stage]
    extensions.periods += [sessions.periods]
    extensions.pause_encounters += [pause_all]
    extensions.not_coming += [schedule.next_game.not_coming]
    extensions.standings += [standing.standing_of]
    extensions.on_seat_lost += [schedule.actions.end_feed, api.actions.revoke_all]
    extensions.on_new_pc += [planning.cast_in_planned_scenes]
    extensions.before_rename += [mask_periods.keep_old_name]
    extensions.on_scene_copied += [loot.actions.preparing.copy_to_scene]
    extensions.erased_with += [loot.actions.preparing.never_given]
    extensions.on_cues += [reminders.remind]
    extensions.in_encounter += [is_in_encounter]
    extensions.on_encounter_start += [showing.actions.receiving.make_way_for_a_fight]
    extensions.on_encounter_end += [reminders.end_rounds]
    extensions.before_playing_on += [reminders.check_none_stops]
    extensions.before_sharing += [
        showing.actions.receiving.follow_sharing,
        notes.milestones.follow_sharing,
    ]
    extensions.after_losing_pictures += [
        showing.actions.receiving.let_go_of_erased_pictures,
        pictures.tidy,
    ]
    extensions.checks += [
        bin.check_erased,
        pictures.check_pictures,
        maps.actions.check_pins,
        check_seats,
        check_running,
        sessions.check_sessions,
        playing.check_open_casts,
        mask_periods.record_all,
        check_plan,
        games.run_checks,
    ]
    extensions.replays += [
        notes.batches.replayed_texts,
        people.actions.replayed,
        games.prepare_replays,
    ]
    extensions.notices += [
        archives.views.characters.notices,
        archives.views.seating.notices,
        game_notices,
        loot.notices.arrivals,
        first_steps.lead_on,
        webhooks.notices.failures,
    ]
    extensions.popups += [whispers.popups.unread, game_popups, showing.popups.unread]
    extensions.search_sources += [
        found_rules,
        scenes.search.found_sessions,
        characters.search.found_sheet_notes,
        people.search.found_people,
        loot.search.found_loot,
    ]
