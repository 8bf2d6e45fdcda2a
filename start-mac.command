#!/bin/sh
# For macOS: double-click this to play.
cd "$(dirname "$0")" || exit
PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"
if ! command -v uv >/dev/null; then
  echo "Scathe is started by uv, a free program that fetches Python and the rest."
  printf "Press Return to install it from astral.sh, or close this window. "
  read -r _ || exit
  curl -LsSf https://astral.sh/uv/install.sh | sh
fi
exec uv run scathe "$@"
