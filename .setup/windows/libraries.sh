# Cross-builds Handscope's libraries from Debian's source packages.
# shellcheck shell=bash
# shellcheck source=.setup/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/../toolchain.sh"

recipes=$root/.setup/windows
# Outside the checkout, under a name that changes with the recipes.
windows_libraries=${XDG_CACHE_HOME:-$HOME/.cache}/handscope/windows-$(
    cd "$recipes" && cat libraries.sh environment.yml ./*.cmake unpackaged/* "$root/environment.yml" | cksum | cut -d' ' -f1
)

# with_cross_toolchain COMMAND...
with_cross_toolchain() {
    with_toolchain env -u CXX -u CC -u CMAKE_PREFIX_PATH -u LDFLAGS PATH="$deps/windows/bin:$prefix/bin:$PATH" \
        HANDSCOPE_WINDOWS_LIBRARIES="$windows_libraries" "$@"
}

# The system's mirror and keys, on the lists of Debian 13 and 14. apt checks every file against a signed list.
newer_apt() {
    apt-get -qq -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=/nonexistent \
        -o Dir::State::lists="$work/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$work/apt" \
        -o APT::Sandbox::User="$(id -un)" -o APT::Update::Error-Mode=any "$@"
}

read_debian_lists() {
    local mirror keys=/usr/share/keyrings/debian-archive-keyring.gpg
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Component: main' | sort -u | sed -n 1p)
    [ -n "$mirror" ] || die "The Windows build needs Debian. Run apt-get update, and try again."
    mkdir -p "$work/lists/partial" "$work/apt"
    printf "deb-src [signed-by=$keys] %s %s main\n" "$mirror" trixie "$mirror" forky >"$work/sources.list"
    newer_apt update
}

# fetch NAME/SUITE [OPTION...]: unpacks a source package to $work/NAME, with Debian's patches unless an option says not.
fetch() {
    local name=${1%/*}
    (cd "$work" && newer_apt source --only-source --download-only "$1" >/dev/null)
    dpkg-source --no-check --no-copy -q "${@:2}" --extract "$work/$name"_*.dsc "$work/$name"
}

# credit NAME [LICENCE TITLE]: for a package that goes into the program, or for a library that comes inside it.
credit() {
    install -D -m 644 "$work/$1/${2:-debian/copyright}" "$windows_libraries/licences/${3:-$1}/copyright"
    echo "${3:+$3, inside }$1 $(sed -n '0,/^Version: /s/^Version: //p' "$work/$1"_*.dsc), from Debian" >>"$windows_libraries/licences/index.txt"
}

# [target=all] build_library FOLDER [CMAKE OPTION...]
build_library() {
    local name=${1#"$work"/} build
    name=${name#"$recipes"/} && name=${name%%/*} && build=$work/$name/cross
    say "Building $name for Windows ..."
    {
        with_cross_toolchain cmake -S "$1" -B "$build" -G Ninja --toolchain "$recipes/mingw.cmake" \
            --install-prefix "$windows_libraries" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib \
            -DCMAKE_CXX_COMPILER_LAUNCHER= -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DBUILD_SHARED_LIBS=OFF "${@:2}" &&
            with_cross_toolchain cmake --build "$build" --target "${target:-install}"
    } >"$work/$name.log" 2>&1 || die "$(tail -n 60 "$work/$name.log")"
}

# library NAME/SUITE[/FOLDER] [CMAKE OPTION...]: a package that builds as it is, with its own CMake files.
library() {
    local name suite folder
    IFS=/ read -r name suite folder <<<"$1"
    fetch "$name/$suite"
    build_library "$work/$name/$folder" "${@:2}"
}

build_zlib() {
    fetch zlib/forky
    # Debian leaves out this file, and documents that zlib would install.
    touch "$work/zlib/contrib/CMakeLists.txt"
    target=all build_library "$work/zlib" -DZLIB_BUILD_{SHARED,TESTING}=OFF
    install -D -m 644 -t "$windows_libraries/include" "$work"/zlib/{zlib.h,cross/zconf.h}
    install -D -m 644 "$work/zlib/cross/libzs.a" "$windows_libraries/lib/libz.a"
}

build_assimp() {
    # Debian's patches only swap the bundled libraries for packages. We put those packages where the bundles were.
    fetch assimp/forky --skip-patches
    local name contrib=$work/assimp/contrib
    for name in pugixml rapidjson libstb utfcpp; do fetch $name/trixie; done
    ln -s "$work"/{pugixml,rapidjson} "$contrib/"
    ln -s "$work/libstb" "$contrib/stb"
    ln -s "$work/utfcpp" "$contrib/utf8cpp"
    ln -s "$work/zlib/contrib/minizip" "$contrib/unzip"
    build_library "$work/assimp" -DASSIMP_{BUILD_TESTS,BUILD_ZLIB,WARNINGS_AS_ERRORS,BUILD_USE_CCACHE}=OFF \
        -DASSIMP_{NO_EXPORT,BUILD_MINIZIP}=ON -DCMAKE_PROJECT_Assimp_INCLUDE="$recipes/precompile.cmake" -DPRECOMPILED_TARGET=assimp
}

build_openxr_loader() {
    fetch openxr-sdk-source/forky --skip-patches
    fetch libjsoncpp/trixie
    ln -s "$work/libjsoncpp" "$work/openxr-sdk-source/src/external/jsoncpp"
    # MinGW's headers lack a macro that the loader tests.
    build_library "$work/openxr-sdk-source" -DCMAKE_CXX_FLAGS='-w -DWINAPI_PARTITION_SYSTEM=0' -DDYNAMIC_LOADER=OFF \
        -DBUILD_{API_LAYERS,TESTS,CONFORMANCE_TESTS,WITH_SYSTEM_JSONCPP}=OFF
}

build_unpackaged() {
    # Debian has ImPlot only inside MangoHud, and a meshoptimizer that knows today's glTF only inside Godot.
    fetch imgui/forky
    fetch mangohud/trixie
    fetch godot/forky
    # That ImPlot is older than Dear ImGui's baked fonts.
    sed -i 's/font->FontSize/ImGui::GetFontBaked()->Size/; s/font->FindGlyph/ImGui::GetFontBaked()->FindGlyph/' \
        "$work/mangohud/subprojects/implot-0.16/implot.cpp"
    credit mangohud subprojects/implot-0.16/LICENSE implot
    credit godot thirdparty/meshoptimizer/LICENSE.md meshoptimizer
    build_library "$recipes/unpackaged" -DSOURCES="$work" -DHOST="$prefix"
}

build_windows_libraries() (
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    rm -rf "$windows_libraries"
    read_debian_lists
    build_zlib
    library libzstd/trixie/build/cmake -DZSTD_BUILD_{SHARED,PROGRAMS,TESTS,DICTBUILDER}=OFF -DZSTD_LEGACY_SUPPORT=OFF
    library libpng1.6/trixie -DPNG_{SHARED,TESTS,TOOLS}=OFF
    library libjpeg-turbo/forky -DENABLE_SHARED=OFF -DWITH_{TOOLS,TESTS}=OFF -DREQUIRE_SIMD=ON
    library libwebp/trixie -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF
    library sqlitecpp/forky -DSQLITECPP_RUN_{CPPLINT,CPPCHECK}=OFF -DSQLITECPP_USE_STACK_PROTECTION=OFF
    library glfw3/trixie -DGLFW_BUILD_{EXAMPLES,TESTS,DOCS}=OFF
    library reproc/trixie -DREPROC++=ON
    library libzip/trixie -DENABLE_{BZIP2,LZMA,ZSTD,OPENSSL,GNUTLS,MBEDTLS,WINDOWS_CRYPTO}=OFF \
        -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF
    library draco/forky
    build_openxr_loader
    build_unpackaged
    build_assimp
    local name
    for name in zlib libzstd libpng1.6 libjpeg-turbo libwebp sqlitecpp glfw3 reproc libzip draco openxr-sdk-source \
        libjsoncpp imgui assimp pugixml rapidjson libstb utfcpp; do
        credit $name
    done
    library googletest/trixie
    library rapidcheck/trixie -DRC_ENABLE_GTEST=ON -DCMAKE_UNITY_BUILD=ON
    touch "$windows_libraries/.ready"
)

install_windows_libraries() {
    install_environment "$prefix" "$root/environment.yml"
    install_environment "$deps/windows" "$recipes/environment.yml"
    [ -e "$windows_libraries/.ready" ] && return
    command -v dpkg-source >/dev/null || install_system_packages dpkg-dev
    build_windows_libraries
}
