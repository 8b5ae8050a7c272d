"""Django looks for models in each app's `models` only, and these have modules of their own."""

import campaigns.clock  # noqa: F401
import characters.sixten.models  # noqa: F401
import play.sixten.models
import play.step.models  # noqa: F401
