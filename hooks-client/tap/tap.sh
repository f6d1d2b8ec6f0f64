# tap 2
# Gatewatch's tap. `sh tap -c COMMAND` acts as `sh -c COMMAND`, and copies the run into the spool. `record` sources it.
# `gatewatch install` writes this file; edits are overwritten.
#
# The gate's streams pass through tee and never rest on the disk, so no fault of the disk can reach the verdict.
# Every name starts with _gw_, because assigning to a name that the environment holds would change it for the gate.
#
# Old versions of bash, such as macOS's, hand a program their spare copy of a descriptor that was redirected by
# `command exec`, for a function, or on the line that starts the program. So each is done by a plain `exec` of its own.

# What to run, unless the recorder has said so already.
[ -n "${_gw_shell-}" ] || _gw_home=${0%/*} _gw_shell=/bin/sh _gw_options='' _gw_command=$2

_gw_tee=@TEE@
_gw_env=@ENV@
_gw_node=@NODE@
_gw_path=@PATH@
_gw_max_backlog=@MAX_BACKLOG@
_gw_has_proc=@HAS_PROC@
_gw_spool=$_gw_home/spool
_gw_version=${BASH_VERSINFO:+$BASH_VERSION}${ZSH_VERSION:+zsh}
_gw_run='' _gw_umask='' _gw_signal='' _gw_unsent='' _gw_heeded='' _gw_drop=u

# The shipper keeps its lease dated a little ahead, which tells it from a frozen one and from a reused process id.
_gw_shipper_lives() {
  [ "$_gw_spool/lease" -nt "$_gw_spool/raw" ] && read -r _gw_pid <"$_gw_spool/lease" && kill -0 "$_gw_pid"
}

# Of the hooks that end within ten seconds, the first to make the claim starts the shipper. Nothing waits for it.
_gw_start_shipper() {
  _gw_shipper_lives || (
    exec </dev/null >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
    PATH=$_gw_path
    umask 077
    set -C
    _gw_claim=$_gw_spool/claim-$(($(date +%s) / 10))
    true >"$_gw_claim" || exit 0
    for _gw_file in "$_gw_spool"/claim-*; do [ "$_gw_file" = "$_gw_claim" ] || rm -f "$_gw_file"; done
    trap '' HUP
    [ -x "$_gw_node" ] || _gw_node=node
    cd / || exit 0
    # Node hangs where a process limit leaves no room for its threads, and would keep what room there is from the gates.
    # USR2 ends it; a shipper that has started ignores that. macOS has no timeout, and does not count threads.
    set --
    ! command -v timeout || set -- timeout -s USR2 10
    $(command -v setsid) "$@" env -i HOME="$HOME" PATH="$PATH" @VARIABLES@ "$_gw_node" "$_gw_home/shipper.mjs" &
  )
}

_gw_backlog_is_full() {
  set -- "$_gw_spool"/raw/*.run
  [ $# -ge "$_gw_max_backlog" ]
}

# An emptied header counts as a drop, and so does each letter in the drops file. Neither needs a free disk block.
_gw_count_drop() {
  if [ -n "$_gw_run" ]; then true >"$_gw_run.run"; else printf %s "$_gw_drop" >>"$_gw_spool/drops"; fi
}

_gw_become_gate() {
  [ -z "$_gw_umask" ] || umask "$_gw_umask"
  exec 2>&7 7>&- 8>&- 9>&-
  set -- "$_gw_shell" $_gw_options -c "$_gw_command"
  [ -n "$_gw_heeded" ] || exec "$@"
  [ ! -x "$_gw_env" ] || exec "$_gw_env" "--default-signal=$_gw_heeded" "$@"
  # PERL_BADLANG keeps it from warning of a missing locale.
  PERL_BADLANG=0 exec /usr/bin/perl -e 'delete $ENV{PERL_BADLANG}; $SIG{$_} = "DEFAULT" for split /,/, shift; exec @ARGV' \
    "$_gw_heeded" "$@"
}

# Reached by any exit before the gate has run, the shell's own errors included.
# It starts no process, since that may be what failed.
_gw_run_unobserved() {
  _gw_count_drop || :
  trap - HUP INT QUIT TERM XFSZ
  _gw_become_gate
}

_gw_give_up() {
  _gw_start_shipper || :
  _gw_run_unobserved
}

# Process ids are reused, so the name is the first with this one that no waiting run holds.
_gw_claim_name() {
  set -C
  for _gw_try in 0 1 2 3 4 5 6 7 8 9 a b c d e f; do
    if [ ! -e "$_gw_spool/raw/$$-$_gw_try.end" ] && true >"$_gw_spool/raw/$$-$_gw_try.run"; then
      _gw_run=$_gw_spool/raw/$$-$_gw_try
      break
    fi
  done
  set +C
  [ -n "$_gw_run" ]
}

# Both open a pipe from descriptor 9 to 8. In most shells a here-document is one already, and with /proc that saves
# starting mkfifo.
_gw_open_here_pipe() {
  "$_gw_has_proc" && exec 8<<END && [ -p /proc/self/fd/8 ] && read -r _gw_line <&8 &&

END
    exec 9>/proc/self/fd/8
}
_gw_open_named_pipe() {
  [ -p "$_gw_run.$1-pipe" ] || PATH=$_gw_path mkfifo "$_gw_run.in-pipe" "$_gw_run.out-pipe" "$_gw_run.err-pipe" &&
    exec 9<>"$_gw_run.$1-pipe" && exec 8<"$_gw_run.$1-pipe" 9>"$_gw_run.$1-pipe"
}

# Passes a stream on whole, and keeps up to 64 MiB of it. The limit would also bind a stream that ends in a file.
_gw_copy() {
  [ -f /dev/fd/1 ] || ulimit -f 131072 || :
  export LC_ALL=C
  exec 7>&- 8>&- 9>&-
  exec "$_gw_tee" "$_gw_run.$1"
}

# A shell says so on its stderr when a signal ends a foreground command, and that alone tells `kill -9 $$` from `exit 137`.
_gw_run_gate() {
  (
    export GATEWATCH_NOTES="$_gw_run.notes"
    _gw_become_gate
  )
}

# A shell acts on no signal while a command runs in the foreground, so to pass one on it needs the gate in the background.
# A job there ignores INT and QUIT. Zsh and bash from 4.4 can undo that, and the others need GNU env or perl.
_gw_can_relay() {
  case $_gw_version in zsh | 4.4.* | [5-9].*) return 0 ;; esac
  [ -x "$_gw_env" ] || { [ -x /usr/bin/perl ] && [ -z "${PERL5OPT-}${PERL_BADLANG-}" ]; } || return 1
  # One that was ignored from the start sets off no trap, and stays ignored.
  for _gw_name in INT QUIT; do
    trap '_gw_heeded=$_gw_name${_gw_heeded:+,$_gw_heeded}' "$_gw_name"
    kill -s "$_gw_name" $$
  done
}

_gw_run_gate_and_relay() {
  {
    exec <&8
    trap : XFSZ
    trap _gw_signal=own HUP INT QUIT TERM
    trap _gw_run_unobserved EXIT
    _gw_run_gate
    _gw_status=$?
    trap - EXIT
    [ -z "$_gw_signal" ] || echo "status $_gw_status" >&2
    exit "$_gw_status"
  } &
  _gw_job=$!
  exec <&- >/dev/null 7>&- 8>&-
  trap 'exit "$_gw_status"' EXIT
  [ -n "$_gw_unsent" ] || wait "$_gw_job"
  _gw_status=$?
  while [ -n "$_gw_unsent" ]; do
    _gw_name=$_gw_unsent _gw_unsent=''
    # The gate may have had the signal too, and gets a moment to end by it.
    PATH=$_gw_path sleep 0.05
    _gw_pid=''
    read -r _gw_pid <"/proc/$_gw_job/task/$_gw_job/children"
    kill -s "$_gw_name" ${_gw_pid:-$(PATH=$_gw_path pgrep -P "$_gw_job")}
    # A shell can lose track of a job that ends just as a signal comes: bash would wait on, and others say 127.
    # So a job that had the signal too leaves its status in the end file.
    _gw_again=''
    while read -r _gw_word _gw_rest; do [ "$_gw_word" != status ] || _gw_again=$_gw_rest; done <"$_gw_run.end"
    [ -n "$_gw_again$_gw_unsent" ] || wait "$_gw_job"
    _gw_again=${_gw_again:-$?}
    [ "$_gw_again" = 127 ] || _gw_status=$_gw_again
  done 2>/dev/null
  return "$_gw_status"
}

# Waits until the copies are complete, but only about 0.1 s: a child that the gate left may hold a stream open.
_gw_await_copies() {
  _gw_turns=0
  while kill -0 "$_gw_out" || kill -0 "$_gw_err" || kill -0 "$_gw_in"; do
    _gw_turns=$((_gw_turns + 1))
    case $_gw_turns in
      [1-9]) (:) ;; # The cheapest way for a shell to give up the processor.
      1[0-4]) PATH=$_gw_path sleep 0.001 ;;
      1[5-9]) PATH=$_gw_path sleep 0.018 ;;
      *) return 1 ;;
    esac
  done
}

# For the observer of mods, which writes to the spool itself: start the shipper, and fail if there is no room. -d counts a drop then.
case "${0##*/} ${1-}" in 'tap -'[sd])
  exec 2>/dev/null
  _gw_shipper_lives || ! _gw_backlog_is_full || _gw_drop=b
  _gw_start_shipper
  [ "$_gw_drop" = b ] || exit 0
  [ "$1" = -s ] || _gw_count_drop
  exit 1
  ;;
esac

# Release 0.2.0 does not know today's wrapper, and puts its own around it. One record of the run is enough.
case $_gw_command in @OPENING@*) exec "$_gw_shell" $_gw_options -c "$_gw_command" ;; esac

# The tap needs three descriptors. A gate that was handed one of them keeps it, and runs unobserved.
if { true >&7 || true >&8 || true >&9; } 2>/dev/null || ! true 9>&2; then
  { _gw_count_drop || :; } 2>/dev/null
  exec "$_gw_shell" $_gw_options -c "$_gw_command"
fi
exec 7>&2 2>/dev/null
# The copies inherit these, so they outlast a signal to the whole group and a limit on the size of files.
trap '' HUP TERM XFSZ
trap _gw_run_unobserved EXIT

if ! _gw_shipper_lives && _gw_backlog_is_full; then
  _gw_drop=b
  _gw_give_up
fi
# Where zsh cannot start a job it exits at once, past every trap. So it first sees that there is room for five processes.
[ "$_gw_version" != zsh ] || [ "$(echo "$(echo "$(echo "$(echo "$(echo room)")")")")" = room ] || _gw_run_unobserved
case $_gw_version in [1-4].* | 5.0.* | zsh) _gw_has_proc=false ;; esac
_gw_open_here_pipe && umask >&9 && read -r _gw_umask <&8 || _gw_umask=$(umask)
umask 077
[ -x "$_gw_tee" ] && _gw_claim_name || _gw_give_up
# The blank line reserves a block, so that a gate's notes fit even if the disk fills.
echo >"$_gw_run.notes" && true >"$_gw_run.end" || _gw_give_up

_gw_open_here_pipe || _gw_open_named_pipe err || _gw_give_up
{ exec <&8 >&7 && _gw_copy err; } &
_gw_err=$!
exec 7>&9
_gw_open_here_pipe || _gw_open_named_pipe out || _gw_give_up
{ exec <&8 && _gw_copy out; } &
_gw_out=$!
exec >&9
_gw_open_here_pipe || _gw_open_named_pipe in || _gw_give_up
# This copy goes on to the end of the input even if the gate stops reading. A job's own input is /dev/null.
{ { exec <&6 >&9 6<&- && trap '' PIPE && _gw_copy in; } & } 6<&0
_gw_in=$!
exec <&8 9>&-

# The dates of the header and the end file time the run. Linux dates a file exactly only after it was looked at.
[ -e "$_gw_run.run" ] && printf '%s\0' 'tap=1' "command=${_gw_words:-$_gw_command}" "project=${CLAUDE_PROJECT_DIR-}" "cwd=$PWD" \
  "persona=${GATEWATCH_PERSONA-}" "config=${CLAUDE_CONFIG_DIR-}" "form=${_gw_form-}" "plugin=${CLAUDE_PLUGIN_ROOT-}" \
  "claude=${CLAUDE_CODE_SESSION_ID-}" "gemini=${GEMINI_SESSION_ID-}" "copilot=${COPILOT_PROJECT_DIR-}" \
  "mode=${_gw_mode-}" 'end=' >>"$_gw_run.run" || _gw_give_up
exec 2>>"$_gw_run.end" || _gw_give_up

# Claude Code and `mute` signal each of a hook's processes themselves. Other callers signal only the one that they started.
_gw_runner=_gw_run_gate
[ "${CLAUDE_PID-}" = "$PPID" ] || [ -n "${_gw_mode-}" ] || ! _gw_can_relay || _gw_runner=_gw_run_gate_and_relay
# Given a command with -c, newer versions of bash report no signal in POSIX mode. Leaving it changes these two variables.
case $_gw_version in [5-9].*) { compgen -e POSIXLY_CORRECT || compgen -e SHELLOPTS || set +o posix; } >/dev/null 2>&1 ;; esac
trap : XFSZ
for _gw_name in HUP INT QUIT TERM; do trap "_gw_signal=$_gw_name _gw_unsent=$_gw_name" "$_gw_name"; done
_gw_status=0
"$_gw_runner" || _gw_status=$?
trap 'exit "$_gw_status"' EXIT
exec <&- >/dev/null 2>&1 7>&- 8>&-

_gw_ending=exit
[ ! -s "$_gw_run.end" ] || _gw_ending=signal
[ -z "$_gw_signal" ] || _gw_ending=killed
printf '\n%s\n%s %s\n' "${_gw_signal:+received $_gw_signal}" "$_gw_ending" "$_gw_status" >>"$_gw_run.end" || _gw_count_drop || :

if _gw_await_copies; then
  for _gw_pid in "$_gw_out" "$_gw_err"; do wait "$_gw_pid" || [ $? -gt 128 ] || _gw_count_drop || :; done
  # The start of an input still names its event. With none of it, the run could not be judged.
  wait "$_gw_in" || [ -s "$_gw_run.in" ] || _gw_count_drop || :
else
  true >"$_gw_run.late" || :
fi
_gw_start_shipper || :

if [ "$_gw_ending" != exit ] && [ "$_gw_status" -gt 128 ]; then
  trap - EXIT HUP INT QUIT TERM XFSZ
  ulimit -c 0 && kill -"$((_gw_status - 128))" $$
fi
exit "$_gw_status"
