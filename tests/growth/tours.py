from campaigns.models import Game
from tests.growth import sixten_tour, step_tour

TOURS = {Game.SIXTEN: sixten_tour.tour, Game.STEP: step_tour.tour}
