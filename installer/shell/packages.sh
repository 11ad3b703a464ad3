# shellcheck shell=bash
# Installs missing packages on Debian and Ubuntu. Sourced by the other scripts.

# shellcheck disable=SC2034  # The scripts that source this file use it.
build_packages=(
    g++ cmake ninja-build ccache pkg-config
    qt6-base-dev qt6-svg-dev libqt6sql6-sqlite libqt6sql6-psql qt6-qpa-plugins libgl-dev
    libssl-dev libkrb5-dev zlib1g-dev libzip-dev libqpdf-dev libxlsxwriter-dev qtkeychain-qt6-dev
    fonts-dejavu-core ca-certificates
)

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "that needs root, and sudo is not installed. Install the packages above as root, then run this again."
    fi
}

# Succeeds if the package is installed, or another that provides it.
has_package() {
    dpkg-query --show --showformat='${db:Status-Status}, ${Package}, ${Provides},\n' \
        | grep -F -e ", $1," -e ", $1 (" | grep '^installed,' >/dev/null
}

# install_packages NAME...
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "This is not Debian or Ubuntu, so nothing is installed. The equivalents of these are needed: $*"
        return
    fi

    local package missing=()
    for package in "$@"; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    say "Installing the missing packages: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    # One unrelated source that is out of order must not stop the installation.
    as_root "${apt[@]}" update >&2 || say "Not every package list could be updated; trying with those at hand."
    as_root "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 \
        || die "the packages could not be installed; apt's reason is above."
}

# install_without_service SERVICE PACKAGE...
# Installs a server for the tests, which start their own. Debian would also start it, now and at each boot.
install_without_service() (
    local service=$1
    shift
    if [[ -e /etc/init.d/$service ]] || ! command -v apt-get >/dev/null; then
        install_packages "$@"
        return
    fi

    say "The tests need $service. Its system service will be left off."
    local policy=/usr/sbin/policy-rc.d
    if [[ ! -e $policy ]]; then
        # While this file answers 101, packages start no services.
        printf '#!/bin/sh\nexit 101\n' | as_root tee "$policy" >/dev/null
        trap 'as_root rm -f /usr/sbin/policy-rc.d' EXIT
        as_root chmod 755 "$policy"
    fi
    install_packages "$@"
    as_root update-rc.d "$service" disable || say "$service may start at the next boot; turn it off with systemctl."
    # The system's own policy may have let it start. Where no service can run, this fails, and that is fine.
    as_root invoke-rc.d --quiet "$service" stop || true
)
