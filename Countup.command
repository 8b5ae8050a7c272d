#!/bin/sh
# On a Mac, double-click this to start Countup.
cd "$(dirname "$0")" || exit 1
for python in python3.14 python3.13 python3.12 python3.11 python3; do
  "$python" -c "" 2>/dev/null && break
done
if ! "$python" run.py "$@"; then
  echo "Countup stopped. It needs Python 3.11 or later, from python.org. Press Return to close."
  read -r _
  exit 1
fi
