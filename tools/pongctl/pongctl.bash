# shellcheck shell=bash
# Bash completion for pongctl. It holds no lists: commands, options and players come from --help,
# and parameters from the overlay.

# The lines of the help text on standard input that stand under the heading $1.
_pongctl_section() {
  sed -n "/^$1:/,/^\$/s/^  //p"
}

_pongctl_commands() {
  "$program" --help | _pongctl_section Commands | cut -d ' ' -f 1
}

_pongctl_options() {
  sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help"
}

# What the option $1 takes, as --help calls it: PLAYER, FILE, one|other, or nothing.
_pongctl_value_of() {
  awk -F '[ =]' -v option="$1" '$3 == option { print $4 }' <<<"$help"
}

# Capitals, as in bot:N, mark a pattern.
_pongctl_players() {
  _pongctl_section Players <<<"$help" | sed 's/  .*//; s/, /\n/g' | grep -v '[[:upper:]]'
}

# Asks the overlays that the line names. A shell must not hang, so a slow one goes unheard.
_pongctl_parameters() {
  local overlays=() i

  for ((i = 1; i < ${#words[@]}; i++)); do
    case ${words[i]} in
      --overlay) overlays+=("--overlay=${words[i + 1]-}") ;;
      --overlay=*) overlays+=("${words[i]}") ;;
    esac
  done
  timeout --foreground 1 "$program" get "${overlays[@]}" |
    sed -En "s/^(wss?:[^ ]+ )?([a-z0-9-]+)=.*/\2$1/p"
}

# Prints what may stand where the cursor is, a word a line. Fails if that is a file.
_pongctl_candidates() {
  local help value

  if [[ ! $command ]]; then
    [[ $option == --overlay ]] && return
    if [[ $current == -* ]]; then printf '%s\n' --help --overlay --version; else _pongctl_commands; fi
    return 0
  fi

  help=$("$program" "$command" --help)
  [[ $option == --* ]] && value=$(_pongctl_value_of "$option")
  if [[ ! ${value-} && $current == -* ]]; then
    _pongctl_options
    return 0
  fi
  case ${value:-$(_pongctl_section Usage <<<"$help")} in
    *FILE | *FILE]) return 1 ;;
    PLAYER) _pongctl_players ;;
    *'|'*) tr '|' '\n' <<<"$value" ;;
    *NAME=VALUE*) _pongctl_parameters '=' ;;
    *NAME*) _pongctl_parameters '' ;;
  esac
  return 0
}

# Sets words, current, option and command. Bash's own words are cut at every colon and equals sign.
_pongctl_read_line() {
  local i

  # The dot stands for the cursor, so that an empty word counts too.
  # shellcheck disable=SC2162  # a backslash is to join words
  read -a words <<<"${COMP_LINE:0:COMP_POINT}."
  current=${words[-1]%.}
  unset 'words[-1]'
  option=${words[-1]}
  if [[ $current == --*=* ]]; then
    option=${current%%=*} current=${current#*=}
  fi
  words=("${words[@]//[\"\']/}")
  for ((i = ${#words[@]} - 1; i > 0; i--)); do
    [[ ${words[i]} == -* || ${words[i - 1]} == --overlay ]] || command=${words[i]}
  done
}

_pongctl() {
  local program=${1/#\~\//$HOME/} words current option command='' candidates candidate

  COMPREPLY=()
  _pongctl_read_line
  if ! candidates=$(_pongctl_candidates 2>/dev/null); then
    compopt -o default
    return
  fi
  while read -r candidate; do
    # Readline replaces only $2, the part after the last colon.
    if [[ $candidate && $candidate == "$current"* ]]; then
      COMPREPLY+=("$2${candidate#"$current"}")
    fi
  done <<<"$candidates"
  [[ $candidates != *= ]] || compopt -o nospace
}

complete -F _pongctl pongctl
