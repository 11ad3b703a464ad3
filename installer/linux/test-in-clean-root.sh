#!/usr/bin/env bash
# Tries Pulldesk on a new, minimal Debian, which has nothing that the scripts and the package do not ask for.
# It needs root, and tests what is committed.
#
# Usage: installer/linux/test-in-clean-root.sh [STEP...]    (default: all, in this order)
#
#   quickstart  Clones into a new root, and runs installer/quickstart.sh there.
#   package     Builds the package in that root, into build/dist here, and checks it with lintian.
#   install     Installs the newest package of build/dist in another new root, and runs the demo with both programs as
#               a plain user. Then it creates and joins a team. A picture of the window is left in build/window.png.
#               After installer/build-deb.sh on Debian 12, this step can run alone.
#   tests       Runs tests/run.sh in the first root.
#
# The roots stay in ~/.cache/pulldesk/roots. A step that comes later first pulls the newest commit into the clone.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=installer/shell/packages.sh
source "$root/installer/shell/packages.sh"
# shellcheck source=installer/shell/display.sh
source "$root/installer/shell/display.sh"

roots=${XDG_CACHE_HOME:-$HOME/.cache}/pulldesk/roots
all_steps=(quickstart package install tests)
# The clone has the path of the main checkout, so that what ccache holds of that fits it too.
clone=$(dirname "$(git -C "$root" rev-parse --path-format=absolute --git-common-dir)")

new_root() {
    if [[ ! -d $roots/minimal ]]; then
        rm -rf "$roots/unfinished"
        debootstrap --variant=minbase bookworm "$roots/unfinished"
        mv "$roots/unfinished" "$roots/minimal"
    fi
    rm -rf --one-file-system "${roots:?}/$1"
    cp -a "$roots/minimal" "$roots/$1"
    cp --dereference /etc/hosts /etc/resolv.conf "$roots/$1/etc"
    # Nothing that is installed there may start a service.
    printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$roots/$1/usr/sbin/policy-rc.d"
}

# in_root NAME SCRIPT. Its mounts and processes end with it.
in_root() {
    [[ -d $roots/$1 ]] || die "run the quickstart step first."
    mkdir -p "$roots/$1/root/.cache/ccache" "$ccache"
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --mount --pid --fork --kill-child bash -ec '
        mount -t proc proc "$1/proc"
        mount --rbind /dev "$1/dev"
        mount --bind "$2" "$1/root/.cache/ccache"
        chroot "$1" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
            CMAKE_BUILD_PARALLEL_LEVEL="${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" bash -euo pipefail -c "$3"
    ' - "$roots/$1" "$ccache" "$2"
}

publish_commit() {
    git -c init.defaultBranch=main init --quiet --bare "$roots/build/srv/pulldesk.git"
    git -C "$root" push --quiet --force "$roots/build/srv/pulldesk.git" HEAD:refs/heads/main
}

in_clone() {
    publish_commit
    in_root build "cd ${clone@Q}; git fetch --quiet; git reset --quiet --hard origin/main; $1"
}

step_quickstart() {
    new_root build
    publish_commit
    in_root build "apt-get -q update; apt-get -q install --yes --no-install-recommends git
        git clone file:///srv/pulldesk.git ${clone@Q}; cd ${clone@Q}; installer/quickstart.sh"
}

step_package() {
    install_packages lintian
    in_clone 'rm -rf build/dist; installer/build-deb.sh'
    install -v -D -m 644 -t "$root/build/dist" "$roots/build$clone"/build/dist/*.deb
    lintian --allow-root --fail-on error "$roots/build$clone"/build/dist/*.deb
}

# The server runs outside, so that its packages cannot supply what Pulldesk's forgets.
try_team() {
    install_without_service postgresql postgresql
    export -f in_root die
    # shellcheck disable=SC2016  # The inner shell expands these.
    roots=$roots ccache=$ccache "$root/tests/with_postgres.py" bash -ec \
        'in_root install "su - clerk -c ${1@Q} -- bash $PULLDESK_TEST_SERVER"' - 'set -e
        pulldesk-cli team create "$1" --data-dir demo
        pulldesk-cli team join "$1" --data-dir colleague
        pulldesk-cli verify --data-dir colleague
        ours=$(pulldesk-cli revisions --json --data-dir demo)
        theirs=$(pulldesk-cli revisions --json --data-dir colleague)
        test "$ours" = "$theirs"
        echo "$theirs" | grep --count sha256'
}

step_install() {
    local package newest=
    for package in "$root"/build/dist/*.deb; do
        [[ ! $package -nt $newest ]] || newest=$package
    done
    [[ -n $newest ]] || die "build/dist has no package. Run the package step, or installer/build-deb.sh."
    say "Installing $newest"
    new_root install
    cp "$newest" "$roots/install/tmp/pulldesk.deb"
    in_root install 'apt-get -q update; apt-get -q install --yes --no-install-recommends /tmp/pulldesk.deb
        useradd --create-home clerk
        su - clerk -c "pulldesk-cli demo --data-dir demo && pulldesk-cli verify --data-dir demo"'

    # The display is served from outside, so that its packages cannot supply what Pulldesk's forgets.
    start_display
    (
        timeout 120 xdotool search --sync --onlyvisible --name Pulldesk >/dev/null
        sleep 15
        import -window root "$root/build/window.png"
    ) &
    local photographer=$!
    # timeout exits 124 when the program is still running at the end.
    in_root install "su - clerk -c 'DISPLAY=$DISPLAY timeout 40 pulldesk --demo; test \$? = 124'"
    wait "$photographer"
    stop_display

    try_team
    in_root install 'apt-get -q purge --yes pulldesk; test ! -e /usr/bin/pulldesk; test -s /home/clerk/demo/pulldesk.db'
}

step_tests() {
    in_clone 'tests/run.sh --werror'
}

(($# > 0)) || set -- "${all_steps[@]}"
for step in "$@"; do
    declare -F "step_$step" >/dev/null || die "there is no step \"$step\". The steps are: ${all_steps[*]}"
done
((EUID == 0)) || die "this needs root."

install_packages debootstrap git ccache xvfb xdotool imagemagick python3
ccache=$(ccache --get-config cache_dir)
mkdir -p "$roots"
trap stop_display EXIT

for step in "$@"; do
    say "Step $step"
    "step_$step"
done
say "Passed: $*"
