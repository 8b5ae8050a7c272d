"""The phrases that a fight is told in. `narration` fills in what is between braces."""

from rules.sixten.fight.outcomes import ActResult, Gait
from rules.sixten.fight.uses import Use
from rules.sixten.thresholds import Threshold

# For each use: what is said of its owner as a plan, and what is added once it is done.
USES = {
    Use.ATTACK: ("attacks {target}", ""),
    Use.PUMMEL: ("pummels {target}", ""),
    Use.BLUDGEON: ("bludgeons {target}", ""),
    Use.SHOOT: ("shoots {target}", ""),
    Use.THROW: ("throws at {target}", ""),
    Use.HURL: ("throws at {target}", ""),
    Use.ARGUE: ("argues with {target}", ""),
    Use.PERSUADE: ("works on {target}", ""),
    Use.HISTRIONICS: ("works on {target}", ""),
    Use.DODGE: ("dodges", "{dodge_points}"),
    Use.DEFEND: ("defends", "{points} for {guards}"),
    Use.CATCH: ("is ready to catch", "the next thing thrown at them"),
    Use.DRAW: ("gets a weapon in hand", ""),
    Use.PICK_UP: ("picks up {target}’s weapon", "{weapon}"),
    Use.DISARM: ("disarms {target}", "the weapon drops"),
    Use.DISORIENT: ("disorients {target}", "their next set will fail"),
    Use.GRAPPLE: ("grapples {target}", ""),
    Use.MOVE: ("moves {target}", "by a yard"),
    Use.STEP: ("takes a Tactical Step", "+1d6 next round"),
    Use.HEAL: ("tends {target}", "{healed}"),
    Use.RUN: ("runs", "+{feet} this round"),
    Use.RIDE: ("spurs the mount", "+{yards} this round"),
    Use.SWIM: ("swims", "+1 yard this round"),
    Use.BREATHE: ("catches a breath", "the Stamina count starts again"),
    Use.HANDLE: ("sheds a burden", "{shed}"),
    Use.LET_GO: ("lets go of the weapon", ""),
    Use.HOLD: ("holds {target} up", "for this round"),
    Use.STAMINA: ("finds the Stamina", "for {rounds}"),
    Use.CLIMB: ("climbs", "{gained}"),
    Use.JUMP: ("jumps", ""),
    Use.BALANCE: ("balances", "{gained}"),
    Use.TASK: ("does as declared", ""),
    Use.OTHER: ("{text}", "{d6} of 6 for effect; the GM says what comes of it"),
    Use.PASS: ("lets it go", ""),
    Use.COLLIDE: ("collides", ""),
    Use.PACE: ("moves", ""),
}
RESULTS = {
    ActResult.CANCELLED: ("loses this set", "a cancel was pending"),
    ActResult.CAUGHT: ("throws, and {target} catches it", ""),
    ActResult.OUT_OF_REACH: ("cannot reach {target}", "too far away"),
    ActResult.TOOK_DODGE: ("grapples {target}", "their dodge points are gone"),
    ActResult.TOOK_SET: ("grapples {target}", "their next set will fail"),
    ActResult.TOOK_DIE: ("grapples {target}", "−1d10 next round"),
    ActResult.STOOD_GROUND: ("cannot move {target}", "it costs them all their dodge points"),
    ActResult.TOO_WEAK: ("fails to {use} {target}", "a {d6} is not above their {stat}"),
    ActResult.NO_EFFECT: ("tries {label} in vain", "there is nothing for it to change"),
    ActResult.NOTHING_TO_THROW: ("has no weapon to throw", "none is in hand or carried"),
    ActResult.NO_BOW: ("cannot shoot", "the bow was dropped"),
    ActResult.ADDS_UP: ("builds up to a {deed}", "its sets add up"),
    ActResult.KNOCKED_OFF: ("knocks {target} off the climb", "the GM says what the fall costs"),
    ActResult.CLUNG_ON: ("cannot shift {target}", "they keep their balance"),
    ActResult.BRACED: ("finds a balance", "against one shove"),
}
GAITS = {
    Gait.MOVE: ("moves {far}", ""),
    Gait.SPRINT: ("sprints {far}", ""),
    Gait.RUN: ("runs {far}", ""),
    Gait.COLLAPSE: ("has to stop", "no Stamina: an hour without Athletics"),
    Gait.RIDE: ("rides {far}", "at an easy pace"),
    Gait.BOLT: ("bolts {far}", ""),
    Gait.THROWN: ("falls off the mount", "no set for the bolt"),
    Gait.SWIM: ("swims {far}", ""),
    Gait.FLOUNDER: ("stays afloat", ""),
    Gait.CHOKE: ("swallows water", "no Stamina, which is due again"),
    Gait.ADRIFT: ("cannot swim", "drowning starts in the third round"),
    Gait.DROWN: ("is drowning", ""),
    Gait.DIVE: ("{run_up}goes into the water{swim}", ""),
    Gait.HELD: ("is held up", ""),
    Gait.CLIMB: ("climbs {far}", ""),
    Gait.PINNED: ("cannot climb", "untrained, and under attack"),
    Gait.EDGE: ("edges along {far}", ""),
    Gait.STUCK: ("makes no headway", ""),
}
# By whether the set is a sneak's, and whether it won.
CONTESTS = {
    (True, True): "unnoticed by {foe}, who has {theirs}",
    (True, False): "noticed by {foe}, with {theirs}",
    (False, True): "notices {foe}, who has {theirs}",
    (False, False): "misses {foe}, who has {theirs}",
}
VERBS = {Use.SHOOT: "shoots", Use.ARGUE: "shakes", Use.PERSUADE: "sways", Use.HISTRIONICS: "sways"}
FALLS = {Threshold.HP: "falls", Threshold.SKEP: "is won over", Threshold.EQ: "is overwhelmed"}
FELLS = {
    Threshold.HP: "{actor} fells {target}",
    Threshold.SKEP: "{actor} wins {target} over",
    Threshold.EQ: "{actor} overwhelms {target}",
}
