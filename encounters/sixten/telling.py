"""Outcomes and pools in words, with every number explained."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from rules.sixten.fight.counting import BARE_HANDS, resisting
from rules.sixten.fight.state import Blow, Intent, Mishap, Outcome, Price, Result, Use
from rules.sixten.pools import Itemised, Pulls
from rules.sixten.skills import Skill
from rules.wording import counted

Namer = Callable[[int | None], str]

# What is said after the owner's name, and what is said of it.
RESULTS = {
    Result.HIT_HELPLESS: ("strikes the helpless {target}", "no damage; the GM rules what follows"),
    Result.CANCELLED: ("loses this set", "a cancel was pending"),
    Result.DODGED: ("dodges", "{points}"),
    Result.DREW: ("gets a weapon in hand", ""),
    Result.STEPPED: ("takes a Tactical Step", "+1d6 next round"),
    Result.DISARMED: ("disarms {target}", "the weapon drops"),
    Result.DISORIENTED: ("disorients {target}", "their next set will fail"),
    Result.TOOK_DODGE: ("grapples {target}", "their dodge points are gone"),
    Result.TOOK_SET: ("grapples {target}", "their next set will fail"),
    Result.TOOK_DIE: ("grapples {target}", "−1d10 next round"),
    Result.TOO_WEAK: ("fails to {use} {target}", "a {d6} is not above their {stat}"),
    Result.NO_EFFECT: ("tries {label} in vain", "there is nothing for it to change"),
}
PLANS = {
    Use.ATTACK: "attacks {target}",
    Use.DODGE: "dodges",
    Use.DRAW: "gets a weapon",
    Use.DISARM: "disarms {target}",
    Use.DISORIENT: "disorients {target}",
    Use.GRAPPLE: "grapples {target}",
    Use.STEP: "takes a Tactical Step",
    Use.COLLIDE: "collides",
}


@dataclass(frozen=True)
class Told:
    who: str
    what: str
    why: str
    fall: str = ""

    def __str__(self) -> str:
        return f"{self.who} {self.what}" + (f" ({self.why})" if self.why else "")


def plan(intent: Intent, name: Namer) -> str:
    return PLANS[intent.use].format(target=name(intent.target))


def tell(outcome: Outcome, name: Namer, known: Container[int] | None) -> Told:
    """`known` holds the fighters whose thresholds the reader may know; None means all."""
    act, wound = outcome.act, outcome.wound
    if outcome.blow:
        what, why = _blow(outcome.blow, name(act.target))
    elif outcome.mishap:
        what, why = _mishap(outcome.mishap, outcome.learned)
    else:
        stat = resisting(act.use)
        facts = {
            "target": name(act.target),
            "use": act.use,
            "label": act.use.label,
            "d6": act.set.d6,
            "points": counted(act.set.d6, "dodge point"),
            "stat": f"{stat.label} or {stat.trait}",
        }
        what, remark = (text.format(**facts) for text in RESULTS[outcome.result])
        why = [remark]
    fall = ""
    if wound and wound.before != wound.after:
        if known is None or wound.victim in known:
            why.append(f"{wound.before} → {wound.after} HP")
            if wound.eq:
                why.append(f"−1 Eq{' and −1 Skep' if wound.skep else ''} for love")
        if not wound.after:
            fall = f"{name(wound.victim)} falls"
    return Told(name(act.owner), what, " · ".join(filter(None, [*why, fall])), fall)


def _blow(blow: Blow, target: str) -> tuple[str, list[str]]:
    why = [
        f"{blow.d6} on the d6",
        f"{BARE_HANDS} at most unarmed" if blow.capped else "",
        f"+{blow.hate} for Hate" if blow.hate else "",
        f"−{blow.armor} armor" if blow.armor else "",
        f"−{blow.dodged} dodged" if blow.dodged else "",
    ]
    if blow.damage:
        return f"hits {target} for {blow.damage}", why
    return (f"is dodged by {target}" if blow.dodged else f"hits only the armor of {target}"), why


def _mishap(mishap: Mishap, learned: Skill | None) -> tuple[str, list[str]]:
    what = {
        Price.DAMAGE: f"collides, and loses {mishap.amount} HP",
        Price.DROP_WEAPON: "collides, and drops the weapon",
        Price.LOSE_SET: "collides, and will lose the next set",
        Price.NARRATE: "collides",
    }[mishap.price]
    return what, [mishap.story, f"{learned.label} +1 next scene" if learned else ""]


def sources(pool: Itemised | Pulls) -> str:
    modifiers = (f"{each.source} {each.dice.as_modifier}" for each in pool.modifiers)
    flaw = "Flaw" if isinstance(pool, Pulls) and pool.flawed else ""
    return "; ".join(filter(None, [pool.base.source, *modifiers, flaw, pool.banned]))
