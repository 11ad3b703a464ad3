#!/usr/bin/env bash
# Builds for Windows, and tests the result under Wine, in a Windows home and on a display of its own.
#
# Usage: installer/windows/test-under-wine.sh [packages|suite] [ARGUMENT FOR UNITTEST OR CTEST...]    (default: both)
#
#   packages  Installs, pulls, opens the window, joins a team, upgrades and uninstalls: see test_packages.py. The
#             upgrade starts from the installer that $PULLDESK_EARLIER_SETUP names, or else from the new one.
#             Pictures of the window are left in build-windows/window.png and window-team.png.
#   suite     Runs the Qt Test suite.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=installer/shell/packages.sh
source "$root/installer/shell/packages.sh"
# shellcheck source=installer/shell/display.sh
source "$root/installer/shell/display.sh"
# shellcheck source=installer/windows/cache.sh
source "$root/installer/windows/cache.sh"

build=$root/build-windows

test_packages() {
    "$root/installer/build-windows.sh"
    PULLDESK_PACKAGES=$build/packages PULLDESK_PICTURE=$build/window.png \
        PYTHONPATH=$root/tests/cli:$root/tests/released python3 -B "$root/installer/windows/test_packages.py" --verbose "$@"
}

test_suite() {
    "$root/installer/windows/build-dependencies.sh"
    cmake -S "$root" -B "$build" --preset release --log-level=WARNING --toolchain "$qt_toolchain" \
        -DPULLDESK_TESTS=ON -DCMAKE_CROSSCOMPILING_EMULATOR=wine
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"

    # Wine's desktop would otherwise be started by a test, and keep that test's output open while the others run.
    wine notepad >/dev/null 2>&1 &
    xdotool search --sync --name Notepad >/dev/null

    local runtime
    runtime=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)")
    # Wine passes on a variable of Qt's only under this prefix. So the window's tests run on the real Windows plugin,
    # and must take turns with the keyboard.
    WINEQT_FORCE_STDERR_LOGGING=1 WINEPATH="$prefix/bin;$runtime;/usr/x86_64-w64-mingw32/lib" \
        ctest --test-dir "$build" --output-on-failure --no-tests=error "$@"
}

clean_up() {
    wineserver --kill || true
    wineserver --wait
    stop_display
    rm -rf "$scratch"
}

parts=(packages suite)
if (($# > 0)); then
    declare -F "test_$1" >/dev/null || die "there is no part \"$1\". The parts are: ${parts[*]}"
    parts=("$1")
    shift
fi

# Without the preloader, Wine now and then fails to start a program, as an address that it needs is taken.
install_packages wine wine64 wine64-preloader xvfb xdotool imagemagick fonts-dejavu-core openssl python3
install_without_service postgresql postgresql

scratch=$(mktemp -d)
# Without these overrides Wine downloads .NET and a browser, and adds to the user's own menus.
export WINEPREFIX=$scratch/wine WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" WINEDEBUG=-all LC_ALL=C.UTF-8
unset PULLDESK_DATA_DIR

trap clean_up EXIT
start_display

# Wine's own processes are started here, so that they hold on to no test's output.
mkdir "$WINEPREFIX"
wineserver --persistent
wine winecfg -v win10 >/dev/null 2>&1
# Wine would link the Windows user's folders to the real ones.
find "$WINEPREFIX/drive_c/users" -type l -delete -exec mkdir {} \;

for part in "${parts[@]}"; do
    "test_$part" "$@"
done
