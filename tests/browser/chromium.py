"""Finding a browser to test in."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error

NAMES = [
    "chromium-headless-shell",  # Chromium without its windows, which takes a sixth less time
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
]
# Chromium would draw its address bar's menus, unseen, in a process for each phone and TV.
UNSEEN = "WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup"
# Only the last --disable-features counts, so ours repeats those that Playwright turns off.
PLAYWRIGHTS = """AimEnabled AvoidCorsURLLoaderRestartOnRedirect
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
    HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin ThirdPartyStoragePartitioning
    msEdgeUpdateLaunchServicesPreferredVersion msForceBrowserSignIn"""
ARGUMENTS = [
    # Phones reach a laptop by a name other than localhost, which is not a secure context.
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--font-render-hinting=none",  # or the headless shell spaces letters as no browser does
    "--disable-gpu",  # an emulated one costs more than drawing without
    "--disable-features=" + ",".join([*UNSEEN.split(), *PLAYWRIGHTS.split()]),
]


def launch(playwright):
    """An installed Chromium, Chrome or Edge; else Playwright's own, downloaded; else None."""
    paths = filter(None, [os.environ.get("COUNTUP_BROWSER"), *map(shutil.which, NAMES)])
    ways = [{"executable_path": path} for path in paths]
    for way in [*ways, {"channel": "chrome"}, {"channel": "msedge"}, {}, None]:
        if way is None:
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        try:
            return playwright.chromium.launch(args=ARGUMENTS, **way or {})
        except Error:
            continue
    return None
