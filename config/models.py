"""Django looks for models in each app's `models` only, and these have modules of their own."""

import play.sixten.models
import play.step.models  # noqa: F401
