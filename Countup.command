#!/bin/sh
# On a Mac, double-click this to start Countup.
fail() {
  printf '\n%s\nPress Return to close.\n' "$1"
  read -r _
  exit 1
}

cd "$(dirname "$0")" || exit 1
[ -f run.py ] || fail "The rest of Countup is not beside this file. Keep it in Countup's folder."

old=
for python in python3.14 python3.13 python3.12 python3.11 python3.15 python3; do
  "$python" -c "import sys; sys.exit(61 if sys.version_info < (3, 11) else 0)" 2>/dev/null
  case $? in
    0)
      "$python" run.py "$@" || fail "Countup stopped. The lines above say why."
      exit 0
      ;;
    61) old=$("$python" --version 2>&1) ;;
  esac
done
[ -z "$old" ] || fail "Countup needs Python 3.11 or later, from python.org. This computer has $old."
fail "Countup found no Python. Install Python 3.11 or later, from python.org."
