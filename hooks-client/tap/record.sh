#!/usr/bin/env true
# Gatewatch's recorder. A wrapped command sources it on its first line, and the original command is the rest.
# `gatewatch install` writes this file; edits are overwritten.
#
# It finds that rest, and how to start a shell like this one, and hands both to the tap, which never returns.
# On any doubt it returns with nothing changed, and the caller goes on to run the command itself.
# PowerShell starts this file as a program, and would hand it to the desktop if it were none. Hence the first line.

_gw_home=~/.gatewatch _gw_opening=@OPENING@ _gw_shell=$0 _gw_options='' _gw_text=''
# An older release may have put its own tap back, which cannot be sourced.
{ read -r _gw_line <"$_gw_home/tap"; } 2>/dev/null && [ "$_gw_line" = '# tap 2' ] || return 0
# In exec form the program and its arguments are this shell's own. Quoted, they make a command like any other.
if [ "${_gw_form-}" = exec ]; then
  _gw_command=exec
  for _gw_rest in "$0" "$@"; do
    _gw_command="$_gw_command '"
    while case $_gw_rest in *\'*) ;; *) false ;; esac do
      _gw_command=$_gw_command${_gw_rest%%\'*}\'\\\'\' _gw_rest=${_gw_rest#*\'}
    done
    _gw_command=$_gw_command$_gw_rest\'
  done
  _gw_shell=/bin/sh _gw_words="${_gw_plugin:+_gw_plugin=$_gw_plugin
}$0"
  for _gw_rest in "$@"; do _gw_words="$_gw_words $_gw_rest"; done
  . "$_gw_home/tap"
  exit
fi
# Arguments and options that the caller was given would not reach the gate.
[ $# = 0 ] || return 0
case $- in *[!chB569X]*) return 0 ;; esac

if [ -n "${BASH_EXECUTION_STRING-}" ]; then
  case ${BASH-} in "$0" | */"$0") ;; *) return 0 ;; esac
  # Bash reads ~/.bashrc if its input is a socket. It has done so by now, where it was going to.
  case ${SHELLOPTS-} in
    braceexpand:hashall:interactive-comments) _gw_options=--norc ;;
    braceexpand:hashall:interactive-comments:posix) _gw_options=--posix ;;
    *) return 0 ;;
  esac
  ! shopt -q login_shell || return 0
  _gw_text=$BASH_EXECUTION_STRING
elif [ -n "${ZSH_EXECUTION_STRING-}" ]; then
  case ${ZSH_ARGZERO-} in "$ZSH_NAME" | */"$ZSH_NAME") ;; *) return 0 ;; esac
  _gw_shell=$ZSH_ARGZERO _gw_text=$ZSH_EXECUTION_STRING
elif [ -r /proc/self/cmdline ]; then
  # `read` drops the NULs that part the arguments.
  while IFS= read -r _gw_line; do _gw_text="$_gw_text$_gw_line
"; done </proc/self/cmdline 2>/dev/null
  _gw_text=$_gw_text$_gw_line
  case $_gw_text in
    # Only they tell `sh -c ./guard.sh` from `sh -c ./guard. sh`.
    "$0-c"*"$0") { [ $(PATH=@PATH@ && tr -dc '\000' | wc -c) = 3 ]; } </proc/self/cmdline 2>/dev/null || return 0 ;;
    "$0-c"*) ;;
    *) return 0 ;;
  esac
  _gw_text=${_gw_text#"$0-c"}
fi

case $_gw_text in "$_gw_opening"*) _gw_command=${_gw_text#"$_gw_opening"} ;; *) return 0 ;; esac
command -v "$_gw_shell" >/dev/null || return 0
[ -z "${ZSH_EXECUTION_STRING-}" ] || emulate sh

# A gate that is paused or on trial says so on its next line: see core/shell/mode-line.ts.
case $_gw_command in _gw_paused_until=* | _gw_trial=*)
  _gw_line=${_gw_command%%"
"*}
  _gw_rest=${_gw_line#* _gw_limit=} _gw_until=${_gw_line#*=}
  _gw_rest=${_gw_rest%'; cat >/dev/null; exit 0'} _gw_until=${_gw_until%% *}
  case $_gw_rest in '' | *[!0-9]*) ;; *)
    _gw_command=${_gw_command#"$_gw_line"?}
    if [ "${_gw_line%%=*}" = _gw_trial ] || (
      IFS=-T:Z PATH=@PATH@
      set -f
      set -- $_gw_until
      [ "$(date -u +%Y%m%d%H%M%S)" -lt "$1$2$3$4$5$6" ]
    ) 2>/dev/null; then
      exec >/dev/null 2>&1
      trap 'exit 0' EXIT
      # macOS has no setsid.
      if [ -x @SETSID@ ]; then set -- @SETSID@; else set -- /usr/bin/perl -e 'setpgrp; exec @ARGV'; fi
      "$@" /bin/sh "$_gw_home/mute" "$_gw_rest" "$_gw_shell" "$_gw_options" "$_gw_command" "$_gw_line" ||
        { printf u >>"$_gw_home/spool/drops"; PATH=@PATH@ cat; }
      exit 0
    fi
    ;;
  esac
  ;;
esac
. "$_gw_home/tap"
# After an error zsh leaves only the sourced file.
exit
