#!/usr/bin/env bash
# Installs what the benchmarks need, builds them optimised into build-bench, and runs one. Linux only.
#
# Usage: tests/bench/run.sh [transfers] [--rows ROW,...] [--repeats N]
#        tests/bench/run.sh queries [DOCUMENTS]
#        tests/bench/run.sh imports [--repeats N]
#        tests/bench/run.sh calls [procore|autodesk|bluebeam]
#        tests/bench/run.sh window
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

bench_transfers() {
    install_without_service nginx nginx-light
    install_packages libnginx-mod-http-echo curl aria2 openssl time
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

bench_queries() {
    build_targets pulldesk-make-history pulldesk-time-queries
    history=$(mktemp -d "$build/history-XXXXXX")
    trap 'rm -rf "$history"' EXIT
    say "Generating the history"
    "$build/bin/pulldesk-make-history" "$history" "${1:-100000}"
    "$build/bin/pulldesk-time-queries" "$history"
}

bench_window() {
    build_targets pulldesk-make-history pulldesk-time-window
    histories=$(mktemp -d "$build/history-XXXXXX")
    trap 'rm -rf "$histories"' EXIT
    say "Generating the histories"
    "$build/bin/pulldesk-make-history" "$histories/large" 100000
    "$build/bin/pulldesk-make-history" "$histories/small" 10000
    QT_QPA_PLATFORM=offscreen "$build/bin/pulldesk-time-window" "$histories/large" "$histories/small"
}

benchmark=transfers
if [[ ${1:--} != -* ]]; then
    benchmark=$1
    shift
fi
declare -F "bench_$benchmark" >/dev/null || die "there is no benchmark \"$benchmark\". See the top of this script."
"bench_$benchmark" "$@"
