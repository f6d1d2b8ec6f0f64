# Gatewatch's tap. `sh tap -c COMMAND` acts as `sh -c COMMAND`, and copies the run into the spool.
# `gatewatch install` writes this file; edits are overwritten.
#
# The gate's streams pass through tee and never rest on the disk, so no fault of the disk can reach the verdict.
# Every name starts with _gw_, because assigning to a name that the environment holds would change it for the gate.

_gw_tee=@TEE@
_gw_node=@NODE@
_gw_path=@PATH@
_gw_max_backlog=@MAX_BACKLOG@
_gw_has_proc=@HAS_PROC@
_gw_spool=${0%/*}/spool
_gw_command=$2
_gw_run='' _gw_umask='' _gw_signal='' _gw_drop=u

# The shipper keeps its lease dated a little ahead, which tells it from a frozen one and from a reused process id.
_gw_shipper_lives() {
  [ "$_gw_spool/lease" -nt "$_gw_spool/raw" ] && read -r _gw_pid <"$_gw_spool/lease" && kill -0 "$_gw_pid"
}

# Of the hooks that end within ten seconds, the first to make the claim starts the shipper. Nothing waits for it.
_gw_start_shipper() {
  _gw_shipper_lives || (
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
    $(command -v setsid) "$@" env -i HOME="$HOME" PATH="$PATH" @VARIABLES@ "$_gw_node" "${0%/*}/shipper.mjs" &
  ) </dev/null >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
}

_gw_backlog_is_full() {
  set -- "$_gw_spool"/raw/*.run
  [ $# -ge "$_gw_max_backlog" ]
}

# An emptied header counts as a drop, and so does each letter in the drops file. Neither needs a free disk block.
_gw_count_drop() {
  if [ -n "$_gw_run" ]; then true >"$_gw_run.run"; else printf %s "$_gw_drop" >>"$_gw_spool/drops"; fi
}

# Reached by any exit before the gate has run, the shell's own errors included.
# It starts no process, since that may be what failed.
_gw_run_unobserved() {
  _gw_count_drop || :
  trap - HUP INT QUIT TERM XFSZ
  [ -z "$_gw_umask" ] || umask "$_gw_umask"
  exec /bin/sh -c "$_gw_command" 2>&7 7>&- 8>&- 9>&-
}

_gw_give_up() {
  _gw_start_shipper || :
  exit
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

# Both open a pipe from descriptor 9 to 8. On Linux a here-document is one already, which saves starting mkfifo.
_gw_open_here_pipe() {
  "$_gw_has_proc" && command exec 8<<END && [ -p /proc/self/fd/8 ] && read -r _gw_line <&8 &&

END
    command exec 9>/proc/self/fd/8
}
_gw_open_named_pipe() {
  [ -p "$_gw_run.$1-pipe" ] || PATH=$_gw_path mkfifo "$_gw_run.in-pipe" "$_gw_run.out-pipe" "$_gw_run.err-pipe" &&
    command exec 9<>"$_gw_run.$1-pipe" 8<"$_gw_run.$1-pipe" 9>"$_gw_run.$1-pipe"
}

# Passes a stream on whole, and keeps up to 64 MiB of it. The limit would also bind a stream that ends in a file.
_gw_copy() {
  [ -f /dev/fd/1 ] || ulimit -f 131072 || :
  export LC_ALL=C
  exec "$_gw_tee" "$_gw_run.$1" 7>&- 8>&- 9>&-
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

# The tap needs these three descriptors. A gate that was handed one keeps it, and runs unobserved.
if true 2>&- >&7 || true 2>&- >&8 || true 2>&- >&9 || ! command exec 7>&2 2>/dev/null; then
  { _gw_count_drop || :; } 2>/dev/null
  exec /bin/sh "$@"
fi
# The copies inherit these, so they outlast a signal to the whole group and a limit on the size of files.
trap '' HUP TERM XFSZ
trap _gw_run_unobserved EXIT

if ! _gw_shipper_lives && _gw_backlog_is_full; then
  _gw_drop=b
  _gw_give_up
fi
_gw_open_here_pipe && umask >&9 && read -r _gw_umask <&8 || _gw_umask=$(umask)
umask 077
[ -x "$_gw_tee" ] && _gw_claim_name || _gw_give_up
# The blank line reserves a block, so that a gate's notes fit even if the disk fills.
echo >"$_gw_run.notes" && true >"$_gw_run.end" || _gw_give_up

_gw_open_here_pipe || _gw_open_named_pipe err || _gw_give_up
_gw_copy err <&8 >&7 &
_gw_err=$!
exec 7>&9
_gw_open_here_pipe || _gw_open_named_pipe out || _gw_give_up
_gw_copy out <&8 &
_gw_out=$!
exec >&9
_gw_open_here_pipe || _gw_open_named_pipe in || _gw_give_up
# This copy goes on to the end of the input even if the gate stops reading.
{ { trap '' PIPE && _gw_copy in; } <&9 & } >&9 9<&0
_gw_in=$!
exec <&8 8<&- 9>&-

# The dates of the header and the end file time the run. Linux dates a file exactly only after it was looked at.
[ -e "$_gw_run.run" ] && printf '%s\0' 'tap=1' "command=$_gw_command" "project=${CLAUDE_PROJECT_DIR-}" "cwd=$PWD" \
  "persona=${GATEWATCH_PERSONA-}" "config=${CLAUDE_CONFIG_DIR-}" 'end=' >>"$_gw_run.run" || _gw_give_up
command exec 2>>"$_gw_run.end" || _gw_give_up

# The gate runs in the foreground: a background job could never be interrupted. A shell says so on its stderr when a
# signal ends a command, and that alone tells `kill -9 $$` from `exit 137`.
trap : XFSZ
trap _gw_signal=1 HUP INT QUIT TERM
_gw_status=0
(
  umask "$_gw_umask"
  export GATEWATCH_NOTES="$_gw_run.notes"
  exec /bin/sh -c "$_gw_command" 2>&7 7>&-
) || _gw_status=$?
trap 'exit "$_gw_status"' EXIT
exec <&- >/dev/null 2>&1 7>&-

_gw_ending=exit
[ ! -s "$_gw_run.end" ] || _gw_ending=signal
[ -z "$_gw_signal" ] || _gw_ending=killed
printf '\n%s %s\n' "$_gw_ending" "$_gw_status" >>"$_gw_run.end" || _gw_count_drop || :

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
