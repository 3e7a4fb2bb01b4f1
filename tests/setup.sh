# Shared by tests/run and tests/bench/run.
# shellcheck shell=bash
# shellcheck source=.setup/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/../.setup/toolchain.sh"

# prepare_tests PRESET: installs what the tests need, builds, and says where everything is.
prepare_tests() {
    local preset=$1
    cd "$root" || exit
    install_app_dependencies
    install_environment "$prefix" tests/environment.yml
    install_environment "$deps/tools" tests/tools.yml
    export PATH=$deps/tools/bin:$PATH
    if ! cmp -s tests/package.json "$deps/node/package.json" || [ ! -d "$deps/node/node_modules" ]; then
        mkdir -p "$deps/node"
        cp tests/package.json "$deps/node/"
        npm install --prefix "$deps/node" --cache "$deps/cache/npm" --no-package-lock --no-audit --no-fund --silent
    fi
    local missing=() need
    for need in Xvfb:xvfb xdotool:xdotool xwd:x11-apps openbox:openbox xclip:xclip strace:strace weston:weston; do
        command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
    done
    compgen -G "/usr/share/vulkan/icd.d/lvp_icd*" >/dev/null || missing+=(mesa-vulkan-drivers)
    [ -d /usr/share/fonts/truetype/vlgothic ] || missing+=(fonts-vlgothic)
    [ ${#missing[@]} = 0 ] || install_system_packages "${missing[@]}"

    configure "$preset" -DHANDSCOPE_TESTS=ON
    with_toolchain cmake --build --preset "$preset"

    export HANDSCOPE_BUILD=$root/build/$preset HANDSCOPE_SHARED=${HANDSCOPE_SHARED:-$root/../shared}
    export VK_DRIVER_FILES VK_ADD_LAYER_PATH=$prefix/share/vulkan/explicit_layer.d
    VK_DRIVER_FILES=$(echo "$prefix"/share/vulkan/icd.d/lvp_icd.*.json)
}
