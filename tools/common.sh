# shellcheck shell=bash
# What the project's scripts share. Source it; it is not a program.

set -euo pipefail

source_dir=$(realpath -- "$(dirname -- "${BASH_SOURCE[0]}")/..")
# shellcheck disable=SC2034  # for the scripts that source this
build_dir=$(realpath -m -- "${PONG_BUILD_DIR:-$source_dir/build}")

readonly OLDEST_NODE=18.18

say() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
  say "$@"
  exit 1
}

die_of_usage() {
  say "$*; see '$0 --help'"
  exit 2
}

has() {
  command -v "$1" >/dev/null
}

has_node() {
  has node && printf '%s\n' "v$OLDEST_NODE" "$(node --version)" | sort --version-sort --check=quiet
}

# A script's help is the comment that follows its first line.
show_help() {
  sed -n '2,/^[^#]*$/s/^# \?//p' "$0"
  exit 0
}
