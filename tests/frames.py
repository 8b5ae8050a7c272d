"""Frames as `static/js/connection.js` puts them together."""

import re

MARKS = r"<!--/?region \d+-->"


def made_whole(frame, last):
    """With the regions that it leaves out, taken from the last whole one."""

    def region(same):
        closing = f"<!--/region {same[1]}-->"
        return last[last.index(f"<!--region {same[1]}-->") : last.index(closing) + len(closing)]

    return re.sub(r"<!--same (\d+)-->", region, frame)
