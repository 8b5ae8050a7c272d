from archives import sample, step_sample
from campaigns.models import Game

SAMPLES = {Game.SIXTEN: sample.add_sample, Game.STEP: step_sample.add_sample}
