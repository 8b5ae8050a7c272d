"""A round's rows as the rules see them, and back."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction
from characters.sixten.rulebook import options_of
from encounters.sixten.models import Round, RoundSubmission
from encounters.sixten.stored import RoundState, SubmissionDraft, SubmissionStatus
from rules.sides import Side
from rules.sixten import assembly, gift_use
from rules.sixten.dice import Roll
from rules.sixten.fight import declaring, planning, rounds, targeting
from rules.sixten.fight.approaches import of_category
from rules.sixten.fight.outcomes import Beat
from rules.sixten.fight.state import Fight, Fighter, FighterState
from rules.sixten.fight.uses import Act, Intent, Use
from rules.sixten.gifts import AnyGift, Gift
from rules.sixten.house.options import Options
from scenes.models import Appearance

NOT_ON_THE_COUNT = "That set is not on the count."


def fighter_of(appearance: Appearance, stance: FighterState | None = None) -> Fighter:
    sheet = appearance.character.sixten
    return Fighter(
        id=appearance.character_id,
        name=appearance.known_as,
        sheet=sheet,
        masked=appearance.is_masked,
        stance=stance or FighterState.opening(sheet),
        side=appearance.sixten_plan.side or Side.usual(sheet),
        visit=appearance.sixten_visit,
        profile=appearance.sixten_plan.profile,
        hidden=appearance.hidden,
        present=_fights(appearance),
    )


def _fights(appearance: Appearance) -> bool:
    return appearance.present and not (appearance.onlooker or appearance.sixten_plan.bystander)


@prepared
def current_rounds(campaign_id: int) -> QuerySet[Round]:
    return Round.current(campaign_id)


@prepared
def _submissions(round_id: int) -> QuerySet[RoundSubmission]:
    return RoundSubmission.objects.filter(round=round_id)


class RoundStore:
    """The fighters are whoever is in the scene and, during the count, whoever was."""

    def __init__(
        self,
        current: Round,
        cast: Iterable[Appearance] | None = None,
        options: Options | None = None,
    ) -> None:
        self.round = current
        self.options = options or options_of(current.encounter.scene.campaign)
        self.appearances = {
            each.character_id: each
            for each in cast or Appearance.cast_of(current.encounter.scene_id)
            if _fights(each) or (self.counting and each.character_id in current.count.stances)
        }

    @classmethod
    def open(cls, transaction: CampaignTransaction, named: Round) -> "RoundStore":
        current = next(
            (each for each in current_rounds(transaction.campaign.pk) if each == named), None
        )
        if current is None:
            raise Stale(f"{named} is over.")
        if current.encounter.paused:
            raise Stale("The encounter is paused.")
        return cls(current, options=options_of(transaction.campaign))

    @property
    def rounds_fought(self) -> int:
        """One whose count has not started is not among them."""
        return self.round.number if self.counting else max(1, self.round.number - 1)

    @property
    def counting(self) -> bool:
        return self.round.count.acts is not None

    @property
    def stored(self) -> Fight:
        """Without defaults, and without what is still being chosen."""
        state = self.round.count
        cast = tuple(
            fighter_of(each, state.stances.get(pk)) for pk, each in self.appearances.items()
        )
        return Fight(
            cast=cast,
            acts=state.acts,
            beats=state.beats,
            conflict=state.conflict,
            chase=state.chase,
            sided=state.sided,
            options=self.options,
            tongue=state.tongue,
        )

    @cached_property
    def fight(self) -> Fight:
        fight = self.stored
        waiting = [fighter for fighter in fight.standing if not fighter.stance.counted]
        if waiting:
            waiting = [self._with_category(each) for each in waiting]
            fight = fight.with_fighters({each.id: each for each in waiting})
            # Defaults first, so that one player's target never shifts another's.
            approaches = {each.id: self._approach(fight, each) for each in waiting}
            fight = declaring.with_defaults(fight, approaches)
            declared = {each.id: self._declared(fight, fight[each.id]) for each in waiting}
            fight = fight.with_fighters(declared)
        return targeting.turned(fight)

    def _with_category(self, fighter: Fighter) -> Fighter:
        submission = self.hand(fighter.id)
        category = (submission.rolled or submission.draft).category
        return fighter.with_approach(of_category(category)) if category else fighter

    def _approach(self, fight: Fight, fighter: Fighter) -> str:
        submission = self.hand(fighter.id)
        if submission.rolled:
            return submission.rolled.approach
        key = submission.draft.approach
        return key if key and declaring.approaches(fight, fighter).get(key) == "" else ""

    def _declared(self, fight: Fight, fighter: Fighter) -> Fighter:
        submission = self.hand(fighter.id)
        said = submission.rolled or submission.draft
        if (target := fight.get(said.target)) and fighter.sees(target) and not target.sheet.fate:
            fighter = fighter.with_stance(target=target.id)
        draft = submission.draft
        insists = draft.insists and draft.target == fighter.stance.target
        if insists != fighter.stance.insists:
            fighter = fighter.with_stance(insists=insists)
        if submission.rolled:
            return fighter.with_stance(
                stand_in=said.stand_in,
                feeling=said.feeling,
                gift=said.gift,
                declines_hate=said.declines_hate,
                rolled=submission.rolled.skill or None,
            )
        bare = fighter.with_stance(
            stand_in=None, feeling=None, gift=None, declines_hate=False, rolled=None
        )
        return declaring.with_choices(
            fight, bare, said.stand_in, said.feeling, said.gift, said.declines_hate
        )

    def lost_target(self, fighter: Fighter) -> int | None:
        """The one that was declared, if a default has had to take its place."""
        submission = self.hand(fighter.id)
        declared = (submission.rolled or submission.draft).target
        return None if declared == fighter.stance.target else declared

    @cached_property
    def last_beats(self) -> tuple[Beat, ...]:
        """Those of the round before this one."""
        rounds = Round.objects.filter(encounter=self.round.encounter_id)
        last = rounds.filter(number=self.round.number - 1).first()
        return last.count.beats if last else ()

    @cached_property
    def hands(self) -> dict[int, RoundSubmission]:
        """A beat needs none of them, unless someone has come late."""
        return {each.character_id: each for each in _submissions(self.round.pk)}

    def hand(self, fighter: int) -> RoundSubmission:
        if fighter in self.hands:
            return self.hands[fighter]
        return RoundSubmission(round=self.round, character_id=fighter, draft=SubmissionDraft())

    @property
    def uncounted(self) -> list[Fighter]:
        """Those whose sets can still go on the count: everyone before it, and latecomers after."""
        fight = self.fight
        return [] if fight.over else [each for each in fight.standing if not each.stance.counted]

    @property
    def outstanding(self) -> list[Fighter]:
        """The PCs among them who are not ready. A count that has started does not wait."""
        pcs = (fighter for fighter in self.uncounted if not fighter.is_gmc)
        return [fighter for fighter in pcs if self.hand(fighter.id).stage != SubmissionStatus.READY]

    def act(self, number: int) -> Act:
        for act in self.fight.acts or ():
            if act.id == number:
                return act
        raise Stale(NOT_ON_THE_COUNT)

    def dice(self, fighter: Fighter) -> Roll:
        rolled = self.hand(fighter.id).rolled
        return rolled.roll if rolled else Roll()

    def assembled(self, fighter: Fighter) -> assembly.Assembly:
        """A PC's sets as the player has built them. They start as the best for the approach."""
        draft = self.hand(fighter.id).draft
        roll = self.dice(fighter)
        if draft.roll != roll:
            return planning.best_sets(fighter, roll)
        return assembly.assemble(roll, [intent.set for intent in draft.intents])

    def intents(self, fighter: Fighter) -> tuple[Intent, ...]:
        """What the fighter will do with the sets that they have built, or are about to pull."""
        if fighter.is_gmc:
            sets = tuple(filter(None, declaring.coming_entries(self.fight, fighter)))
        else:
            sets = self.assembled(fighter).sets
        return planning.intents(self.fight, fighter, sets, self.hand(fighter.id).draft.intents)

    def gifts_earned(self, fighter: Fighter) -> list[AnyGift]:
        if fighter.is_gmc:
            return []
        built = self.assembled(fighter)
        planned = self.intents(fighter)
        sets = built.sets + built.leftover
        lost = rounds.forfeited(self.fight, sets)
        kept = [each for each in sets if each not in lost]
        return declaring.earned_gifts(fighter, kept, [each.use for each in planned], planned)

    def earned_gift(self, fighter: Fighter) -> AnyGift | None:
        """The one that the player has chosen, or else the first that costs nothing."""
        gifts = self.gifts_earned(fighter)
        draft = self.hand(fighter.id).draft
        if Gift.BACK_TO_INITIAL_PREMISES in gifts and draft.retracts:
            return Gift.BACK_TO_INITIAL_PREMISES
        if draft.earned == "":
            return None
        chosen = next((gift for gift in gifts if gift.value == draft.earned), None)
        return chosen or next(filter(gift_use.is_free, gifts), None)

    def final_intents(self, fighter: Fighter) -> list[Intent]:
        """With the collisions of the leftover dice."""
        leftover = () if fighter.is_gmc else self.assembled(fighter).leftover
        intents = [*self.intents(fighter), *(Intent(each, Use.COLLIDE) for each in leftover)]
        if self.earned_gift(fighter) is Gift.BACK_TO_INITIAL_PREMISES:
            return [each for each in intents if each.use is not Use.COLLIDE]
        return intents

    def save_hand(self, transaction: CampaignTransaction, fighter: int, **values: object) -> None:
        """An empty submission means the same as none, so making one is nothing to undo."""
        if fighter not in self.hands:
            self.hands[fighter] = self.hand(fighter)
            self.hands[fighter].save()
        transaction.update(self.hands[fighter], **values)
        self.__dict__.pop("fight", None)

    def save_draft(self, transaction: CampaignTransaction, fighter: int, **changes: object) -> None:
        self.save_hand(transaction, fighter, draft=self.hand(fighter).draft.but(**changes))

    def save_sheets(self, transaction: CampaignTransaction, fighters: Iterable[Fighter]) -> None:
        for fighter in fighters:
            appearance = self.appearances[fighter.id]
            transaction.update(appearance.character, sheet=fighter.sheet)
            transaction.update(appearance, visit=fighter.visit)
        self.__dict__.pop("fight", None)

    def save(
        self, transaction: CampaignTransaction, fight: Fight, running: bool | None = None
    ) -> None:
        """While the count holds someone's stance, their arrival cannot be undone."""
        self.save_sheets(transaction, fight.cast)
        running = self.round.count.running if running is None else running
        transaction.update(self.round, count=round_state_of(fight).but(running=running))
        if fight.acts is not None:
            for appearance in self.appearances.values():
                transaction.rely_on(appearance, "present")


def round_state_of(fight: Fight) -> RoundState:
    stances = {fighter.id: fighter.stance for fighter in fight.cast}
    return RoundState(
        stances=stances,
        acts=fight.acts,
        beats=fight.beats,
        conflict=fight.conflict,
        chase=fight.chase,
        sided=fight.sided,
        tongue=fight.tongue,
    )
