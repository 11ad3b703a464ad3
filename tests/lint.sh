#!/usr/bin/env bash
# Checks the formatting, the includes, the C++ code and the shell scripts. It compiles nothing.
#
# Usage: tests/lint.sh [format] [includes] [shell] [tidy]    (default: all)
set -euo pipefail

cd -P "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=installer/shell/packages.sh
source installer/shell/packages.sh

# Prints the project's files that match a test of find(1), each ended by a null.
project_files() {
    find . \( -path './build*' -o -name .git -o -name node_modules \) -prune -o -type f \( "$@" \) -print0
}

check_format() {
    project_files -name '*.cpp' -o -name '*.h' | xargs -0 clang-format --dry-run --Werror
}

check_includes() {
    python3 -B tests/lint/includes.py
}

check_shell() {
    project_files -name '*.sh' -o -path ./.ci/run | xargs -0 shellcheck --external-sources
}

check_tidy() {
    cmake --preset dev -B build-lint --log-level=WARNING -DPULLDESK_PCH=OFF -DPULLDESK_WERROR=OFF >/dev/null \
        && python3 tests/lint/batched_tidy.py build-lint
}

(($# > 0)) || set -- format includes shell tidy
for check in "$@"; do
    declare -F "check_$check" >/dev/null || die "there is no check \"$check\". The checks are: format includes shell tidy"
done

install_packages "${build_packages[@]}" clang-format clang-tidy shellcheck python3

failed=()
for check in "$@"; do
    started=$SECONDS
    "check_$check" || failed+=("$check")
    say "The $check check took $((SECONDS - started)) s."
done
((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
say "No findings."
