from archives.sixten import sample
from archives.step import sample as step_sample
from campaigns.models import Game

SAMPLES = {Game.SIXTEN: sample.add_sample, Game.STEP: step_sample.add_sample}
