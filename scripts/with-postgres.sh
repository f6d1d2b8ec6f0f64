#!/usr/bin/env bash
# Runs a command with GATEWATCH_TEST_POSTGRES naming a PostgreSQL server that lives only as long as the command does.
set -euo pipefail

# Debian keeps the server's programs off PATH.
for bin in /usr/lib/postgresql/*/bin; do PATH="$bin:$PATH"; done
command -v initdb >/dev/null || { echo 'PostgreSQL is not installed: initdb was not found.' >&2; exit 1; }

dir=$(mktemp -d)
postgres_tool() {
  # PostgreSQL refuses to run as root.
  if ((EUID == 0)); then (cd "$dir" && setpriv --reuid postgres --regid postgres --init-groups "$@"); else "$@"; fi
}
trap 'postgres_tool pg_ctl --pgdata "$dir/data" --mode immediate --silent stop || true; rm -rf "$dir"' EXIT
((EUID != 0)) || chown postgres "$dir"

# Most installations sort text by a language's rules, where SQLite sorts by bytes.
postgres_tool initdb --pgdata "$dir/data" --username postgres --auth trust --no-sync \
  --encoding UTF8 --locale C --locale-provider icu --icu-locale en-US >/dev/null
postgres_tool pg_ctl --pgdata "$dir/data" --log "$dir/log" --silent \
  --options "-c listen_addresses= -c unix_socket_directories=$dir -c fsync=off -c max_connections=300" start

GATEWATCH_TEST_POSTGRES="postgresql://postgres@localhost/postgres?host=$dir" "$@"
