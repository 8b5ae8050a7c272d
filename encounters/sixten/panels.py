"""One fighter's controls, for their player or the GM. Each part of a round has its own panel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import public_id
from characters.sixten import dice_display
from characters.sixten.dice_display import Chances, Suggestion, Throw, Tray
from encounters.sixten import narration, set_suggestions, target_options
from encounters.sixten.losses import losses
from encounters.sixten.next_set import NextSet, next_set
from encounters.sixten.round_choices import RoundChoices, round_choices
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus, SubmittedRoll
from encounters.sixten.use_options import UseOption, posted_as, use_options
from rules.sixten.dice import Set
from rules.sixten.fight import declaring, movement, rounds
from rules.sixten.fight.approaches import Approach
from rules.sixten.fight.state import Exit, Fight, Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.gifts import AnyGift, Gift, HouseGift
from rules.sixten.pools import ItemisedPool

RETRACTION = Gift.BACK_TO_INITIAL_PREMISES


@dataclass(frozen=True)
class SetControls:
    """A set with the controls for its use: `act` once it is on the count, else `place`."""

    intent: Intent
    targets: list[target_options.Target]
    act: int | None = None
    place: int | None = None
    others: str = ""  # the sets that are left if this one is broken up

    @property
    def use(self) -> str:
        return posted_as(self.intent)

    @property
    def target_label(self) -> str:
        return next((each.label for each in self.targets if each.id == self.intent.target), "")


@dataclass(frozen=True)
class ExitControls:
    """What the buttons to yield, flee and rejoin need, as plain data for `{% remember %}`."""

    id: int
    exit: Exit | None
    helpless: bool


@dataclass(frozen=True)
class CountControls:
    """What the count needs to put controls in place of a fighter's tiles, as plain data."""

    id: int
    lines: list[SetControls]
    uses: list[UseOption]
    columns: list[int]


@dataclass(frozen=True, kw_only=True)
class Panel:
    """Templates ask every panel for all of this, and a missing attribute is slow."""

    fighter: Fighter
    name: str
    stage: str  # which part of the template shows it
    lines: Sequence[SetControls] = ()
    late_after: Set | None = None  # for a latecomer, the last set that was seen to go off
    on_count: CountControls | None = None
    uses: Sequence[UseOption] = ()
    throw: Throw | None = None
    foe: target_options.Target | None = None  # the one that everything is aimed at
    next_set: NextSet | None = None

    @property
    def id(self) -> int:
        return self.fighter.id

    @property
    def approach(self) -> Approach:
        return self.fighter.approach

    @property
    def stamina_is_due(self) -> bool:
        return movement.stamina_is_due(self.fighter)

    @property
    def is_choosing(self) -> bool:
        return self.stage in (SubmissionStatus.DECLARING, SubmissionStatus.ASSEMBLING)

    @property
    def own_counts(self) -> list[int]:
        """Those on which a set of the fighter's is still to go off."""
        return self.on_count.columns if self.on_count else []

    @property
    def use_names(self) -> str:
        """As the glossary is asked for them."""
        return "|".join(label for _, label in self.uses)

    @property
    def exits(self) -> ExitControls:
        return ExitControls(self.id, self.fighter.stance.exit, self.fighter.helpless)


@dataclass(frozen=True, kw_only=True)
class OutPanel(Panel):
    """The fighter is helpless, or has yielded or fled."""

    stage: str = "out"


@dataclass(frozen=True, kw_only=True)
class CountingPanel(Panel):
    stage: str = "counting"


@dataclass(frozen=True, kw_only=True)
class PullingPanel(Panel):
    """A GMC, before the count."""

    stage: str = "pulling"
    choices: RoundChoices
    entries: tuple[Set | None, ...]
    why: str  # that many entries


@dataclass(frozen=True, kw_only=True)
class DeclaringPanel(Panel):
    """A PC who has not rolled."""

    stage: str = SubmissionStatus.DECLARING
    choices: RoundChoices
    gift: AnyGift | None
    gifts: list[tuple[AnyGift, str]]  # each with why it cannot be used now, or ""
    hateable: list[tuple[int, str]]  # for Red Mist, by id and name
    hated: int | None
    pool: ItemisedPool
    chances: Chances
    last_losses: str = ""  # for a player whose phone had no time to show those blows


@dataclass(frozen=True, kw_only=True)
class AssemblingPanel(Panel):
    """A PC who has rolled, and is pairing the dice."""

    rolled: SubmittedRoll
    tray: Tray
    leftover: tuple[Set, ...]
    suggestions: list[Suggestion]
    earned: AnyGift | None
    retraction: Gift | None  # if the player may take the collisions back
    retracts: bool
    on_offer: Sequence[tuple[AnyGift, str]] = ()  # the earned Gifts, if there is a choice to make
    forfeits: bool = False  # a collision will take the other sets with it


@dataclass(frozen=True, kw_only=True)
class ReadyPanel(Panel):
    stage: str = SubmissionStatus.READY
    leftover: tuple[Set, ...]


def panel(battle: RoundStore, fighter: Fighter, reader: Viewpoint) -> Panel:
    if not fighter.stands:
        return OutPanel(fighter=fighter, name=reader.character(fighter.id))
    if fighter.stance.counted or battle.fight.over:
        return _counting(battle.fight, fighter, reader)
    if fighter.is_gmc:
        return _pulling(battle, fighter, reader)
    submission = battle.hand(fighter.id)
    if submission.rolled is None:
        return _declaring(battle, fighter, reader)
    if submission.stage == SubmissionStatus.READY:
        return _ready(battle, fighter, submission.rolled, reader)
    return _assembling(battle, fighter, submission.rolled, reader)


def _counting(fight: Fight, fighter: Fighter, reader: Viewpoint) -> CountingPanel:
    acts = [act for act in fight.pending if act.owner == fighter.id and act.use is not Use.PACE]
    aimed_uses = {(act.use, act.task) for act in acts if act.target}
    targets = {
        (use, task): target_options.targets(fight, fighter, use, reader, task)
        for use, task in aimed_uses
    }
    uses = use_options(fight, fighter, acts)
    lines = [
        SetControls(
            intent=target_options.with_public_ids(act, reader),
            targets=targets[act.use, act.task] if act.target else [],
            act=act.id,
        )
        for act in acts
    ]
    on_count = None
    if acts:
        on_count = CountControls(
            id=fighter.id,
            lines=lines,
            uses=uses,
            columns=[act.set.d10 for act in acts],
        )
    return CountingPanel(
        fighter=fighter,
        name=reader.character(fighter.id),
        lines=lines,
        on_count=on_count,
        uses=uses,
        next_set=next_set(fight, fighter, reader),
    )


def _pulling(store: RoundStore, fighter: Fighter, reader: Viewpoint) -> PullingPanel:
    fight = store.fight
    lines = _planned_sets(store, fighter, reader)
    return PullingPanel(
        fighter=fighter,
        name=reader.character(fighter.id),
        lines=lines,
        uses=use_options(fight, fighter, [line.intent for line in lines]),
        late_after=_last_set(fight, reader),
        choices=_choices(store, fighter, reader),
        entries=declaring.coming_entries(fight, fighter),
        why=narration.sources(declaring.pulls(fight, fighter)),
    )


def _declaring(store: RoundStore, fighter: Fighter, reader: Viewpoint) -> DeclaringPanel:
    fight = store.fight
    gift = fighter.stance.gift
    pool = declaring.pool(fight, fighter)
    hateable = declaring.hateable(fight, fighter) if gift is Gift.RED_MIST else []
    hated = store.hand(fighter.id).draft.hated
    choices = _choices(store, fighter, reader)
    return DeclaringPanel(
        fighter=fighter,
        name=reader.character(fighter.id),
        late_after=_last_set(fight, reader),
        choices=choices,
        foe=next((each for each in choices.targets if each.id == choices.target), None),
        gift=gift,
        gifts=list(declaring.gifts(fight, fighter).items()),
        hateable=[(public_id(reader, each.id), each.name) for each in hateable],
        hated=public_id(reader, hated) if hated else None,
        pool=pool,
        chances=dice_display.chances(pool.total),
        last_losses="" if reader.is_gm else losses(store.last_beats, fighter.id),
    )


def _assembling(
    store: RoundStore, fighter: Fighter, rolled: SubmittedRoll, reader: Viewpoint
) -> AssemblingPanel:
    built = store.assembled(fighter)
    earned = store.earned_gift(fighter)
    retracts = earned is RETRACTION
    gifts = store.gifts_earned(fighter)
    others = [gift for gift in gifts if gift is not RETRACTION]
    has_a_choice = len(others) > 1 or any(isinstance(gift, HouseGift) for gift in others)
    lines = _planned_sets(store, fighter, reader)
    passed = _last_set(store.fight, reader)
    intents = [line.intent for line in lines]
    return AssemblingPanel(
        fighter=fighter,
        name=reader.character(fighter.id),
        stage=store.hand(fighter.id).stage,
        lines=lines,
        uses=use_options(store.fight, fighter, intents),
        late_after=passed,
        throw=_throw(store, fighter, rolled, passed),
        foe=_only_target(store, lines, reader),
        rolled=rolled,
        tray=dice_display.tray(rolled.roll, built),
        leftover=() if retracts else built.leftover,
        suggestions=set_suggestions.suggestions(
            store.fight, fighter, rolled.roll, built, intents, passed
        ),
        earned=None if retracts else earned,
        retraction=RETRACTION if RETRACTION in gifts else None,
        retracts=retracts,
        on_offer=[(gift, "") for gift in others] if has_a_choice else (),
        forfeits=not retracts and bool(rounds.forfeited(store.fight, built.sets + built.leftover)),
    )


def _ready(
    store: RoundStore, fighter: Fighter, rolled: SubmittedRoll, reader: Viewpoint
) -> ReadyPanel:
    retracts = store.earned_gift(fighter) is RETRACTION
    passed = _last_set(store.fight, reader)
    return ReadyPanel(
        fighter=fighter,
        name=reader.character(fighter.id),
        lines=_planned_sets(store, fighter, reader),
        late_after=passed,
        throw=_throw(store, fighter, rolled, passed),
        leftover=() if retracts else store.assembled(fighter).leftover,
    )


def _throw(store: RoundStore, fighter: Fighter, rolled: SubmittedRoll, passed: Set | None) -> Throw:
    sets = set_suggestions.captions(store.fight, fighter, store.final_intents(fighter), passed)
    return dice_display.throw(f"{store.round.pk}-{fighter.id}", rolled.roll, sets, rolled.pool)


def _choices(store: RoundStore, fighter: Fighter, reader: Viewpoint) -> RoundChoices:
    choices = round_choices(store.fight, fighter, reader)
    return replace(choices, targets=target_options.with_faces(store, choices.targets, reader))


def _only_target(
    store: RoundStore, lines: Sequence[SetControls], reader: Viewpoint
) -> target_options.Target | None:
    aimed = {each for line in lines for each in line.targets if each.id == line.intent.target}
    if len({each.id for each in aimed}) != 1:
        return None
    return target_options.with_faces(store, [*aimed], reader)[0]


def _last_set(fight: Fight, reader: Viewpoint) -> Set | None:
    seen = (beat.set for beat in reversed(fight.beats) if narration.shows_dice(beat, reader.sees))
    return next(seen, None)


def _set_targets(
    fight: Fight, fighter: Fighter, intent: Intent, reader: Viewpoint
) -> list[target_options.Target]:
    if not intent.target:
        return []
    return target_options.targets(fight, fighter, intent.use, reader, intent.task)


def _planned_sets(store: RoundStore, fighter: Fighter, reader: Viewpoint) -> list[SetControls]:
    intents = store.intents(fighter)
    sets = [intent.set for intent in intents]
    return [
        SetControls(
            intent=target_options.with_public_ids(intent, reader),
            targets=_set_targets(store.fight, fighter, intent, reader),
            place=place,
            others=dice_display.without(sets, place),
        )
        for place, intent in enumerate(intents)
    ]
