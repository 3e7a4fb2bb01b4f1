# Shared by ./run, tests/run and .ci/run. Everything lands in .deps, inside the checkout.
# shellcheck shell=bash
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=$root/.deps
prefix=$deps/env

say() { printf '%s\n' "$*" >&2; }
die() {
    say "$*"
    exit 2
}

# install_environment DIR FILE: adds FILE's packages to DIR, unless this very list is already there.
install_environment() {
    local dir=$1 file=$2 stamp manager
    stamp=$dir/.installed-$(cksum <"$file" | cut -d' ' -f1)
    [ -e "$stamp" ] && return
    manager=$(type -P micromamba mamba conda | head -n 1) || true
    manager=${manager:-${MAMBA_EXE:-${CONDA_EXE:-}}}
    [ -n "$manager" ] || die "Handscope's compiler and libraries come from conda-forge. Install micromamba, mamba or conda, then run this again."
    say "Installing the packages of ${file#"$root"/} ..."
    local verb=create packages
    [ -d "$dir/conda-meta" ] && verb=install
    mapfile -t packages < <(sed -n '/^dependencies:/,$s/^ *- //p' "$file")
    mkdir -p "$deps"
    CONDA_PKGS_DIRS=${CONDA_PKGS_DIRS:-$deps/packages} MAMBA_ROOT_PREFIX=$deps/mamba XDG_CACHE_HOME=$deps/cache \
        CONDA_REGISTER_ENVS=false MAMBA_REGISTER_ENVS=false \
        "$manager" "$verb" --yes --quiet --prefix "$dir" --override-channels --channel conda-forge "${packages[@]}" >&2 ||
        die "$(basename "$manager") could not install: ${packages[*]}"
    touch "$stamp"
}

# install_system_packages NAME...: Debian's names. The only step that needs root.
install_system_packages() {
    command -v apt-get >/dev/null || die "Install your distribution's equivalent of: $*"
    local elevate=()
    if [ "$(id -u)" != 0 ]; then
        say "Missing system packages: $*"
        { [ -t 0 ] && command -v sudo >/dev/null; } || die "Install them as root with: apt-get install $*"
        elevate=(sudo)
    fi
    "${elevate[@]}" apt-get -qq update >&2
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "$@" >&2
}

# The distribution's CMake package would put the system's headers and libraries ahead of
# conda-forge's, so the loader and its JSON library are copied into a prefix of their own.
install_openxr() {
    local openxr=$deps/openxr loader
    [ -e "$openxr/lib/libopenxr_loader.so" ] && return
    [ -e /usr/include/openxr/openxr.h ] || install_system_packages libopenxr-dev
    loader=$(PATH=$PATH:/sbin ldconfig -p | awk '$1 == "libopenxr_loader.so.1" && !seen++ { print $NF }')
    [ -n "$loader" ] || die "The OpenXR headers are installed but libopenxr_loader.so.1 is not."
    mkdir -p "$openxr/include" "$openxr/lib"
    cp -r /usr/include/openxr "$openxr/include/"
    cp -L "$loader" "$openxr/lib/"
    ldd "$loader" | awk '/libjsoncpp/ { print $3 }' | xargs -r cp -L -t "$openxr/lib"
    ln -s libopenxr_loader.so.1 "$openxr/lib/libopenxr_loader.so"
}

has_vulkan_driver() {
    [ -n "${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-}" ] && return
    local dirs dir
    IFS=: read -ra dirs <<<"$prefix/etc:/etc:${XDG_CONFIG_DIRS:-/etc/xdg}:${XDG_DATA_HOME:-$HOME/.local/share}:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}"
    for dir in "${dirs[@]}"; do
        compgen -G "$dir/vulkan/icd.d/*.json" >/dev/null && return
    done
    return 1
}

install_app_dependencies() {
    install_environment "$prefix" "$root/environment.yml"
    install_openxr
    if ! has_vulkan_driver; then
        install_environment "$prefix" "$root/.setup/software-vulkan.yml"
        # The environment's loader searches its own etc/. Handscope prefers any real GPU to this one.
        mkdir -p "$prefix/etc/vulkan/icd.d"
        ln -sf "$prefix"/share/vulkan/icd.d/lvp_icd.*.json "$prefix/etc/vulkan/icd.d/"
    fi
}

# with_toolchain COMMAND...: only build steps see the toolchain, never the app or what it starts.
with_toolchain() {
    (
        cd "$root" || exit
        export PATH=$prefix/bin:$PATH CXX=$prefix/bin/g++ CC=$prefix/bin/gcc CMAKE_PREFIX_PATH=$prefix:$deps/openxr
        export LDFLAGS="-Wl,-rpath,$deps/openxr/lib -Wl,-rpath-link,$deps/openxr/lib -Wl,--disable-new-dtags"
        export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_DIR=${CCACHE_DIR:-$deps/ccache}
        export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_COMPILERCHECK=content CCACHE_SLOPPINESS=pch_defines,time_macros
        "$@"
    )
}

# Every script configures through this, so that all share their flags and reuse each other's objects.
configure() {
    local preset=$1 log
    shift
    log=$(with_toolchain cmake --preset "$preset" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON "$@" 2>&1) || die "$log"
}
