#!/usr/bin/env bash
# Installs what the tests need, builds into build-tests, and runs every test with no display.
#
# Usage: tests/run.sh [--werror] [ARGUMENT FOR CTEST...]
#
# Compiler warnings are errors with --werror, or when CI is set.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=installer/shell/packages.sh
source "$root/installer/shell/packages.sh"
build=$root/build-tests

werror=OFF
[[ -z ${CI:-} ]] || werror=ON
ctest_arguments=()
for argument in "$@"; do
    case $argument in
    --werror) werror=ON ;;
    *) ctest_arguments+=("$argument") ;;
    esac
done

# The sign-in tests talk to an OAuth server that others wrote.
install_oauth_peer() {
    local from=$root/tests/accounts/oauth-peer to=$build/oauth-peer
    [[ -f $from/package.json ]] || return 0
    command -v node >/dev/null || install_packages nodejs
    command -v npm >/dev/null || install_packages npm

    local wanted
    wanted=$(cat "$from"/package*.json | sha256sum)
    [[ ! -f $to/installed || $(<"$to/installed") != "$wanted" ]] || return 0
    say "Installing the tests' OAuth server with npm, into $to"
    rm -rf "$to"
    mkdir -p "$to"
    cp "$from"/package*.json "$to"
    (cd "$to" && npm install --ignore-scripts --no-audit --no-fund)
    echo "$wanted" >"$to/installed"
}

install_packages "${build_packages[@]}" tinyproxy-bin openssl gnome-keyring dbus python3 python3-yaml mold \
    apache2-bin apache2-utils libapache2-mod-auth-gssapi krb5-user
install_without_service nginx nginx-light
install_without_service postgresql postgresql
install_without_service squid squid
install_without_service winbind winbind
install_without_service krb5-kdc krb5-kdc
install_without_service krb5-admin-server krb5-admin-server
install_oauth_peer

linker=
if command -v mold >/dev/null; then
    linker=-fuse-ld=mold
fi

cmake -S "$root" --preset dev -B "$build" --log-level=WARNING -DPULLDESK_WERROR="$werror" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_CXX_FLAGS_DEBUG="-O0 -g1" -DCMAKE_EXE_LINKER_FLAGS="$linker"
cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"

# Debian keeps nginx in /usr/sbin, which is not on a user's path.
exec env -u DISPLAY -u WAYLAND_DISPLAY QT_QPA_PLATFORM=offscreen PATH="$PATH:/usr/sbin" \
    ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error "${ctest_arguments[@]}"
