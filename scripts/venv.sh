# Sourced by the other scripts: `make_venv FOLDER EXTRAS` installs this clone into a venv, again only when it must.
cd "$(dirname "$0")/.."

make_venv() {
  wanted=$(cat pyproject.toml .ci/constraints.txt; pwd)
  [ "$wanted" = "$(cat "$1/installed-from" 2>/dev/null)" ] && return
  for python in python3 python3.14 python3.13 python3.12 python3.11 ""; do
    [ -n "$python" ] || { echo "Scorekeeper needs Python 3.11 or newer." >&2; exit 1; }
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
  done
  echo "Installing into $1 ..." >&2
  "$python" -m venv --clear "$1"
  "$1/bin/python" -m pip install --quiet --disable-pip-version-check --constraint .ci/constraints.txt --editable ".$2"
  printf '%s' "$wanted" > "$1/installed-from"
}
