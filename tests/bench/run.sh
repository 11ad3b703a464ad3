#!/usr/bin/env bash
# Installs what the benchmarks need, builds them optimised into build-bench, and runs one. Linux only.
#
# Usage: tests/bench/run.sh [transfers] [--rows ROW,...] [--repeats N]
#        tests/bench/run.sh queries [DOCUMENTS]
#        tests/bench/run.sh imports [--repeats N]
#        tests/bench/run.sh calls [procore|autodesk|bluebeam]
#        tests/bench/run.sh window [start,browse,running,bulk]
#        tests/bench/run.sh team [--parts small,pages,idle] [--repeats N] [--idle-seconds N] [--keep]
#
# The queries, window and team benchmarks generate their histories. To keep those for later runs, name a folder in
# PULLDESK_HISTORIES. They are good for two days, until their schedules fall due.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=installer/shell/packages.sh
source "$root/installer/shell/packages.sh"
build=$root/build-bench

build_targets() {
    install_packages "${build_packages[@]}" python3
    cmake -S "$root" --preset release -B "$build" --log-level=WARNING -DPULLDESK_TESTS=ON >&2
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" >&2
}

install_web_server() {
    install_without_service nginx nginx-light
    install_packages libnginx-mod-http-echo openssl
}

bench_transfers() {
    install_web_server
    install_packages curl aria2 time
    build_targets pulldesk-cli pulldesk-bare-qt
    # Debian keeps nginx in /usr/sbin, which is not on a user's path. /tmp may be held in memory, so it is not used.
    PATH="$PATH:/usr/sbin" python3 -B "$root/tests/bench/transfers.py" "$build/bin/pulldesk-cli" --scratch "$build" "$@"
}

bench_calls() {
    install_packages time
    build_targets pulldesk-cli pulldesk-count-calls
    "$build/bin/pulldesk-count-calls" "$build/bin/pulldesk-cli" "$build" "$@"
}

bench_imports() {
    build_targets pulldesk-cli
    python3 -B "$root/tests/bench/imports.py" "$build/bin/pulldesk-cli" --scratch "$build" "$@"
}

# Sets $kept to a history of $1 documents, which must not be changed.
find_history() {
    kept=${PULLDESK_HISTORIES:-$scratch}/$1
    if [[ ! -d $kept ]]; then
        say "Generating a history of $1 documents"
        rm -rf "$kept.part"
        "$build/bin/pulldesk-make-history" "$kept.part" "$1"
        mv "$kept.part" "$kept"
    fi
}

# Puts a history of $1 documents at $2.
provide_history() {
    find_history "$1"
    cp -a "$kept" "$2"
    sync "$2"/*
}

make_scratch() {
    scratch=$(mktemp -d "$build/history-XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
}

bench_queries() {
    build_targets pulldesk-make-history pulldesk-time-queries
    make_scratch
    provide_history "${1:-100000}" "$scratch/history"
    "$build/bin/pulldesk-time-queries" "$scratch/history"
}

bench_window() {
    build_targets pulldesk-make-history pulldesk-time-window
    make_scratch
    provide_history 100000 "$scratch/large"
    provide_history 10000 "$scratch/small"
    QT_QPA_PLATFORM=offscreen "$build/bin/pulldesk-time-window" "$scratch/large" "$scratch/small" "$@"
}

bench_team() {
    install_web_server
    install_without_service postgresql postgresql
    install_packages time
    build_targets pulldesk pulldesk-cli pulldesk-make-history pulldesk-time-window
    make_scratch
    find_history 100000
    PATH="$PATH:/usr/sbin" python3 -B "$root/tests/bench/team.py" "$build" "$kept" "$@"
}

benchmark=transfers
if [[ ${1:--} != -* ]]; then
    benchmark=$1
    shift
fi
declare -F "bench_$benchmark" >/dev/null || die "there is no benchmark \"$benchmark\". See the top of this script."
"bench_$benchmark" "$@"
