# Gatewatch's runner of gates that are paused or on trial: `sh mute LIMIT SHELL OPTIONS COMMAND MODE`.
# `gatewatch install` writes this file; edits are overwritten.
#
# `record` starts it as the leader of a new process group, with its output going nowhere. It reads the input and
# exits. The gate then runs through the tap, where the agent neither waits for it nor hears of it.

exec 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
_gw_spool=${0%/*}/spool _gw_path=@PATH@ _gw_limit=$1
_gw_mark=$_gw_spool/muted/$$
shift
# What a hook writes to this file becomes the session's environment.
[ -z "${CLAUDE_ENV_FILE-}" ] || CLAUDE_ENV_FILE=/dev/null

_gw_is_crowded() {
  set -- "$_gw_spool"/muted/*
  [ $# -ge @MAX_MUTED@ ]
}

_gw_skip() {
  printf %s "$1" >>"$_gw_spool/drops"
  PATH=$_gw_path
  cat
  rm -f "$_gw_mark"
  exit 0
}

# Nothing holds the agent back, so a gate that hangs would otherwise use up the machine's processes.
if _gw_is_crowded; then
  for _gw_file in "$_gw_spool"/muted/*; do kill -0 "-${_gw_file##*/}" || PATH=$_gw_path rm -f "$_gw_file"; done
  ! _gw_is_crowded || _gw_skip c
fi
(umask 077 && PATH=$_gw_path && exec cat >"$_gw_mark") || _gw_skip u
exec 8<"$_gw_mark" </dev/null

{
  # The mark stays, empty, while the gate runs.
  PATH=$_gw_path rm -f "$_gw_mark"
  true >"$_gw_mark"
  { PATH=$_gw_path && exec sleep $((_gw_limit + 1)); } &
  _gw_timer=$!
  {
    exec <&8 8<&-
    /bin/sh -c '_gw_home=${0%/*} _gw_shell=$1 _gw_options=$2 _gw_command=$3 _gw_mode=$4; set --; . "$0"' "${0%/*}/tap" "$@"
    kill "$_gw_timer"
  } &
  PATH=$_gw_path
  if wait "$_gw_timer"; then
    trap '' TERM
    kill -TERM -$$
    sleep 2
    rm -f "$_gw_mark"
    kill -KILL -$$
  fi
  exec rm -f "$_gw_mark"
} &
