"""Django looks for models in each app's `models` only, and a game keeps its own in its folders."""

import play.sixten.models
import play.step.models  # noqa: F401
