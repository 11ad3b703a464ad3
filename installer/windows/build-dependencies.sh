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
host_qt=$cache/build/qt6-host
all_steps=(openssl libpq qttools qtbase qtsvg libzip libxlsxwriter libjpeg qpdf licences)

# Earlier versions can corrupt a database in WAL mode, and the stable suite has none so new.
sqlite_suite=forky
oldest_sqlite=3.51.3

postgresql='postgresql-17'

# -O1 builds much sooner than -O3, and the program spends its time waiting for the network.
common_options=(
    -G Ninja -Wno-dev -DCMAKE_BUILD_TYPE=Release "-DCMAKE_"{C,CXX}"_FLAGS_RELEASE=-O1 -DNDEBUG"
    "-DCMAKE_"{C,CXX}"_COMPILER_LAUNCHER=ccache" -DBUILD_SHARED_LIBS=ON
)
qt_options=(
    "-DQT_BUILD_"{EXAMPLES,TESTS}"=OFF" -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON -DQT_UNITY_BUILD=ON
    -DBUILD_WITH_PCH=OFF -DQT_GENERATE_SBOM=OFF
    # Qt compiles with this, and MinGW needs it to link too.
    "-DCMAKE_"{SHARED,MODULE,EXE}"_LINKER_FLAGS=-fstack-protector-strong"
)

# Runs apt-get on a list of sources of its own, so that the system's set-up stays as it is.
source_apt() {
    apt-get -q -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt/cache" \
        -o APT::Sandbox::User="$(id -un)" -o APT::Default-Release= -o Acquire::Retries=3 "$@"
}

# Lists the newer suites on the system's own mirror. apt checks each list against Debian's keys, and each file that it
# fetches against the list.
update_source_lists() {
    local mirror keys=/usr/share/keyrings/debian-archive-keyring.gpg
    # shellcheck disable=SC2016  # apt expands this.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | sed -n 1p)
    [[ -n $mirror ]] || die "apt knows no mirror of Debian. Run \"apt-get update\" as root, then run this again."
    mkdir -p "$cache"/apt/{lists/partial,cache}
    printf "%s [signed-by=$keys] %s %s main\n" deb "$mirror" "$suite" deb-src "$mirror" "$suite" \
        deb-src "$mirror" "$sqlite_suite" >"$cache/apt/sources.list"
    source_apt update --error-on=any \
        || die "the lists of sources could not be read; apt's reason is above. For a key, upgrade debian-archive-keyring."
}

# fetch_source PACKAGE [SUITE]. Puts a source package in src/PACKAGE, unless it is there.
fetch_source() {
    [[ ! -d $cache/src/$1 ]] || return 0
    local download=$cache/downloads/$1
    rm -rf "$download"
    mkdir -p "$download" "$cache/src"
    update_source_lists
    (cd "$download" && source_apt source --download-only --only-source "$1/${2:-$suite}") \
        || die "the source package $1 could not be fetched. Try again later, or unpack it as $cache/src/$1."
    # apt has checked the files. dpkg-source would only warn that it lacks the key of whoever uploaded them.
    dpkg-source --no-check --no-copy --extract "$download"/*.dsc "$download/tree"
    mv "$download/tree" "$cache/src/$1"
}

source_version() {
    dpkg-parsechangelog --file "$cache/src/$1/debian/changelog" --show-field Version
}

# cross_configure PACKAGE TOOLCHAIN_FILE [CMAKE_OPTION...]
cross_configure() {
    fetch_source "$1"
    cmake -S "$cache/src/$1" -B "$cache/build/$1" --toolchain "$2" --install-prefix "$prefix" \
        "${common_options[@]}" "${@:3}"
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

# Only libpq uses it, which knows no other TLS. Downloads go through Windows' own.
step_openssl() {
    fetch_source openssl
    mkdir -p "$cache/build/openssl"
    cd "$cache/build/openssl"
    "$cache/src/openssl/Configure" mingw64 --prefix="$prefix" --libdir=lib -O1 \
        --cross-compile-prefix=x86_64-w64-mingw32- \
        no-{apps,tests,docs,module,legacy,engine,autoload-config,quic,dtls,cmp,cms,ts,srp,comp,asm}
    make --silent --jobs="$jobs" build_libs
    make --silent install_dev
    cd - >/dev/null
}

step_libpq() {
    fetch_source "$postgresql"
    # Wine 8 lacks this function, which libpq never calls. If it is looked up in vain, no certificate file can be read.
    sed -i '/{"NtFlushBuffersFileEx"/d' "$cache/src/$postgresql/src/port/win32ntdll.c"
    mkdir -p "$cache/build/libpq"
    cd "$cache/build/libpq"
    "$cache/src/$postgresql/configure" --quiet --host=x86_64-w64-mingw32 --prefix="$prefix" --with-ssl=openssl \
        --with-includes="$prefix/include" --with-libraries="$prefix/lib" --without-{icu,readline,zlib} \
        --with-system-tzdata=none CFLAGS=-O1
    make --silent --jobs="$jobs" --directory=src/interfaces/libpq install
    install -m 644 -t "$prefix/include" src/include/pg_config{,_ext}.h "$cache/src/$postgresql/src/include/postgres_ext.h"
    cd - >/dev/null
}

# moc, rcc and the like must be of the same version as the Qt that they serve. They are used where they are built.
step_qttools() {
    fetch_source qt6-base
    local unused=(
        concurrent dbus network printsupport sql testlib xml qmake androiddeployqt
        icu glib zstd pkg_config vulkan xcb fontconfig
    )
    local options=("${unused[@]/#/-DFEATURE_}")
    cmake -S "$cache/src/qt6-base" -B "$host_qt" --install-prefix "$host_qt" "${common_options[@]}" \
        "${qt_options[@]}" "${options[@]/%/=OFF}" -DINPUT_opengl=no
    cmake --build "$host_qt" --target host_tools --parallel "$jobs"
}

# Debian leaves out the copy of SQLite that Qt comes with.
add_sqlite_to_qt() {
    local sqlite=$cache/src/qt6-base/src/3rdparty/sqlite
    [[ ! -f $sqlite/sqlite3.c ]] || return 0
    fetch_source sqlite3 "$sqlite_suite"
    dpkg --compare-versions "$(source_version sqlite3)" ge "$oldest_sqlite" \
        || die "$cache/src/sqlite3 is older than $oldest_sqlite."
    (cd "$cache/src/sqlite3" && ./configure >/dev/null && make --silent sqlite3.c)
    install -D -m 644 -t "$sqlite" "$cache"/src/sqlite3/sqlite3.{h,c}
}

# Qt speaks to screen readers through interfaces that Debian 12's MinGW does not declare. The plugin's own folder is
# searched first, so the newer headers serve it alone.
add_accessibility_headers_to_qt() {
    local plugin=$cache/src/qt6-base/src/plugins/platforms/windows download=$cache/downloads/mingw-w64-common
    [[ ! -f $plugin/uiautomation.h ]] || return 0
    rm -rf "$download"
    mkdir -p "$download"
    update_source_lists
    (cd "$download" && source_apt download "mingw-w64-common/$suite") \
        || die "the package mingw-w64-common could not be fetched. Try again later."
    dpkg-deb --extract "$download"/*.deb "$download/tree"
    install -m 644 -t "$plugin" "$download"/tree/usr/share/mingw-w64/include/uiautomation{client,core,coreapi,}.h
}

# replace_in FILE OLD NEW. Does nothing if it has been done.
replace_in() {
    local text
    text=$(<"$1")
    [[ $text != *"$3"* ]] || return 0
    [[ $text == *"$2"* ]] || die "$1 has changed, and no longer has: $2"
    printf '%s\n' "${text/"$2"/"$3"}" >"$1"
}

# Once a server has closed, Qt 6.8 does not let Schannel decrypt what has arrived but was not read yet. A download would
# lose its end, and with no error where the server has stated no length.
keep_the_end_of_downloads_in_qt() {
    local socket=$cache/src/qt6-base/src/network/ssl/qsslsocket.cpp
    local schannel=$cache/src/qt6-base/src/plugins/tls/schannel/qtls_schannel.cpp
    replace_in "$socket" '(plainSocket->bytesAvailable() && mode !=' \
        '((plainSocket->bytesAvailable() || hasUndecryptedData()) && mode !='
    replace_in "$schannel" 'if (plainSocket->state() == QAbstractSocket::UnconnectedState || !plainSocket->isValid()
        || !plainSocket->isOpen()) {
        return;
    }

    if (schannelState != SchannelState::Done) {' \
        'const bool hasClosed = plainSocket->state() == QAbstractSocket::UnconnectedState || !plainSocket->isValid();
    if (!plainSocket->isOpen() || (hasClosed && schannelState != SchannelState::Done))
        return;

    if (schannelState != SchannelState::Done) {'
    replace_in "$schannel" 'if (q->isEncrypted()) { // encrypt' 'if (!hasClosed && q->isEncrypted()) { // encrypt'
}

step_qtbase() {
    fetch_source qt6-base
    add_sqlite_to_qt
    add_accessibility_headers_to_qt
    keep_the_end_of_downloads_in_qt

    # The Windows plugin does not link without direct2d; direct2d1_1 is a second, unused plugin. MinGW's GCC 12 crashes
    # on stack_clash_protection, and Windows probes the stack anyway.
    local unused=(
        concurrent dbus printsupport xml qmake
        openssl dtls brotli zstd icu glib pkg_config
        sql_odbc sql_mysql sqlmodel
        vulkan direct2d1_1 pdf jpeg gif tabletevent tuiotouch textodfwriter
        style_windowsvista graphicsview mdiarea fontdialog colordialog dial lcdnumber undoview columnview
        dockwidget toolbox splashscreen wizard fontcombobox keysequenceedit datawidgetmapper undocommand
        networkdiskcache dnslookup movie imageformat_{ppm,xbm} raster_fp androiddeployqt stack_clash_protection
    )
    local options=("${unused[@]/#/-DFEATURE_}")
    # With the JIT, a thread that has matched a regular expression crashes as it ends: MinGW frees Qt's thread_local
    # JIT stack before it runs its destructor. The search needs FTS5, whatever Qt chooses for its SQLite.
    cross_build qt6-base "$toolchain" "${qt_options[@]}" "${options[@]/%/=OFF}" \
        "-DCMAKE_C_FLAGS=-DPCRE2_DISABLE_JIT -DSQLITE_ENABLE_FTS5" \
        -DQT_HOST_PATH="$host_qt" -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DINPUT_opengl=no \
        -DFEATURE_{schannel,sspi,direct2d,mimetype_database,sql_psql}=ON
}

step_qtsvg() {
    cross_build qt6-svg "$qt_toolchain" "${qt_options[@]}"
}

# Gathers the licences of all that is shipped, the code that Qt bundles included.
step_licences() {
    mkdir -p "$licences"
    (cd "$cache/src" && find libzip libxlsxwriter libjpeg-turbo qpdf qt6-{base,svg}/{LICENSES,src} -type f \
        \( -path '*/LICENSES/*' -o -iname '*licen[cs]e*' -o -iname 'copying*' -o -name FTL.TXT \
        -o -name NOTICE.md -o -name README.ijg -o -name qt_attribution.json \) \
        ! -path '*/android/*' ! -path '*/.pc/*' ! -path '*/debian/*' -exec cp --parents -t "$licences" {} +)
    (cd "$cache/src" && cp --parents -t "$licences" openssl/LICENSE.txt "$postgresql/COPYRIGHT")
    local package from_binaries=(gcc-mingw-w64-base mingw-w64-common libz-mingw-w64 nsis-common)
    for package in "${from_binaries[@]}"; do
        install -D -m 644 "/usr/share/doc/$package/copyright" "$licences/$package/copyright"
    done
    {
        for package in qt6-{base,svg} sqlite3 libzip libxlsxwriter libjpeg-turbo qpdf openssl "$postgresql"; do
            printf '%s %s\n' "$package" "$(source_version "$package")"
        done
        dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "${from_binaries[@]}"
    } >"$licences/versions.txt"
}

(($# > 0)) || set -- "${all_steps[@]}"
for step in "$@"; do
    declare -F "step_$step" >/dev/null || die "there is no step \"$step\". The steps are: ${all_steps[*]}"
done

install_packages g++-mingw-w64-x86-64-posix libz-mingw-w64-dev g++ make tcl cmake ninja-build pkg-config dpkg-dev \
    ccache debian-archive-keyring nsis perl bison flex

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
