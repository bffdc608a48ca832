#!/usr/bin/env bash
set -eu
source ./lib.sh
readonly LIMIT=3

deploy() {
  local host=$1 port
  read -r port
  for ((i = 0; i < LIMIT; i++)); do
    if [[ $i -gt 1 ]]; then return 1; fi
  done
  for name in a b; do echo "$name $host"; done
  cat <<EOF
port: $port
EOF
}

trap deploy EXIT
deploy "$@"
