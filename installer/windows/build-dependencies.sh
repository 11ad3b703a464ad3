#!/usr/bin/env bash
# Cross-builds the libraries that Pulldesk needs on Windows, from Debian's source packages.
#
# Usage: installer/windows/build-dependencies.sh [STEP...]
#
# Everything goes into $PULLDESK_WINDOWS_CACHE (default: ~/.cache/pulldesk/windows). Qt takes about half an hour on
# two cores. A finished step is skipped and an interrupted one carries on; remove done/STEP there to repeat a step.
# Build against the result with prefix/lib/cmake/Qt6/qt.toolchain.cmake.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=installer/shell/packages.sh
source "$here/../shell/packages.sh"
# shellcheck source=installer/windows/cache.sh
source "$here/cache.sh"

toolchain=$prefix/mingw-toolchain.cmake
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
all_steps=(libzip libxlsxwriter libjpeg qpdf qtbase qtsvg licences)

# Runs apt-get on the deb-src twins of the system's sources, whose own set-up stays as it is.
source_apt() {
    apt-get -q -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$cache/apt/sources" \
        -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

update_source_lists() {
    mkdir -p "$cache"/apt/{sources,lists/partial,cache}
    local file
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ -r $file ]] || continue
        sed -E 's/^deb[[:space:]]/deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"$cache/apt/sources/${file##*/}"
    done
    source_apt update || say "Not every source list could be read; trying with those at hand."
}

# Puts a source package in src/PACKAGE, unless it is there.
fetch_source() {
    [[ ! -d $cache/src/$1 ]] || return 0
    local download=$cache/downloads/$1
    rm -rf "$download"
    mkdir -p "$download" "$cache/src"
    update_source_lists
    (cd "$download" && source_apt source --download-only --only-source "$1") \
        || die "the source package $1 could not be fetched. Try again later, or unpack it as $cache/src/$1."
    dpkg-source --no-copy --extract "$download"/*.dsc "$download/tree"
    mv "$download/tree" "$cache/src/$1"
}

# cross_configure PACKAGE TOOLCHAIN_FILE [CMAKE_OPTION...]
cross_configure() {
    local build=$cache/build/$1
    fetch_source "$1"
    # -O1 builds much sooner than -O3, and the program spends its time waiting for the network.
    cmake -S "$cache/src/$1" -B "$build" -G Ninja -Wno-dev --toolchain "$2" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG" -DBUILD_SHARED_LIBS=ON "${@:3}"
}

# cross_build PACKAGE TOOLCHAIN_FILE [CMAKE_OPTION...]
cross_build() {
    cross_configure "$@"
    cmake --build "$cache/build/$1" --parallel "$jobs"
    cmake --install "$cache/build/$1" --strip
}

step_libzip() {
    cross_build libzip "$toolchain" -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DENABLE_{BZIP2,LZMA,ZSTD,COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL}=OFF
}

step_libxlsxwriter() {
    cross_build libxlsxwriter "$toolchain"
}

# qpdf cannot be built without it, though Pulldesk decodes no picture.
step_libjpeg() {
    cross_build libjpeg-turbo "$toolchain" -DENABLE_STATIC=OFF -DWITH_{SIMD,TURBOJPEG}=OFF
}

# Only the library: the rule for qpdf's program looks for its DLLs on the PATH, and fails in a cross build.
step_qpdf() {
    local build=$cache/build/qpdf
    # Random numbers serve only to encrypt, and with them qpdf's checks link "Advapi32", which has no capital here.
    cross_configure qpdf "$toolchain" -DBUILD_STATIC_LIBS=OFF -DSKIP_OS_SECURE_RANDOM=ON \
        -DUSE_IMPLICIT_CRYPTO=OFF -DREQUIRE_CRYPTO_NATIVE=ON
    cmake --build "$build" --target libqpdf --parallel "$jobs"
    cmake --install "$build/include"
    cmake --install "$build/libqpdf" --strip
}

step_qtbase() {
    fetch_source qt6-base
    fetch_source sqlite3
    # Debian leaves out the copy of SQLite that Qt comes with.
    local sqlite=$cache/src/qt6-base/src/3rdparty/sqlite
    if [[ ! -f $sqlite/sqlite3.c ]]; then
        (cd "$cache/src/sqlite3" && ./configure --quiet && make --silent sqlite3.c)
        install -D -m 644 -t "$sqlite" "$cache"/src/sqlite3/sqlite3.{h,c}
    fi

    # Qt 6.4's Windows plugin does not link without direct2d; direct2d1_1 is a second, unused plugin.
    local unused=(
        concurrent dbus printsupport xml
        openssl dtls brotli zstd icu glib pkg_config
        sql_odbc sql_psql sql_mysql sqlmodel
        vulkan direct2d1_1 pdf jpeg gif tabletevent tuiotouch textodfwriter
        graphicsview mdiarea fontdialog colordialog dial lcdnumber undoview columnview
        dockwidget toolbox splashscreen wizard fontcombobox keysequenceedit datawidgetmapper undocommand
        networkdiskcache dnslookup movie imageformat_{ppm,xbm} raster_fp androiddeployqt
    )
    local options=("${unused[@]/#/-DFEATURE_}")
    # With the JIT, a thread that has matched a regular expression crashes as it ends: MinGW frees Qt's thread_local
    # JIT stack before it runs its destructor.
    cross_build qt6-base "$toolchain" "${options[@]/%/=OFF}" -DCMAKE_C_FLAGS=-DPCRE2_DISABLE_JIT \
        -DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(gcc -print-multiarch)/cmake" \
        -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DQT_BUILD_{EXAMPLES,TESTS}=OFF -DBUILD_WITH_PCH=ON \
        -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON -DINPUT_opengl=no -DFEATURE_{schannel,direct2d}=ON
}

step_qtsvg() {
    cross_build qt6-svg "$qt_toolchain" -DQT_BUILD_{EXAMPLES,TESTS}=OFF -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON
}

# Gathers the licences of all that is shipped, the code that Qt bundles included.
step_licences() {
    mkdir -p "$licences"
    (cd "$cache/src" && find libzip libxlsxwriter libjpeg-turbo qpdf qt6-{base,svg}/{LICENSES,src} -type f \
        \( -path '*/LICENSES/*' -o -iname '*licen[cs]e*' -o -iname 'copying*' -o -name FTL.TXT \
        -o -name NOTICE.md -o -name README.ijg \) \
        ! -path '*/android/*' ! -path '*/.pc/*' ! -path '*/debian/*' -exec cp --parents -t "$licences" {} +)
    local package
    for package in gcc-mingw-w64-base mingw-w64-common libz-mingw-w64 nsis-common; do
        install -D -m 644 "/usr/share/doc/$package/copyright" "$licences/$package/copyright"
    done
}

(($# > 0)) || set -- "${all_steps[@]}"
for step in "$@"; do
    declare -F "step_$step" >/dev/null || die "there is no step \"$step\". The steps are: ${all_steps[*]}"
done

install_packages g++-mingw-w64-x86-64-posix libz-mingw-w64-dev g++ make tcl cmake ninja-build pkg-config dpkg-dev \
    qt6-base-dev nsis

mkdir -p "$cache/done" "$prefix"
exec 9>"$cache/lock"
flock --nonblock 9 || die "another run is using $cache."
install --compare -m 644 "$here/mingw-toolchain.cmake" "$toolchain"

for step in "$@"; do
    [[ ! -e $cache/done/$step ]] || continue
    say "Step $step"
    "step_$step"
    touch "$cache/done/$step"
done
say "Done, in $cache: $*"
