# Sourced by the other scripts: makes sure that the system has what Quillon needs.

BUILD_PACKAGES=(build-essential pkg-config libasound2-dev libudev-dev)
# Mesa brings a software Vulkan driver too, for machines with no GPU.
PICTURE_PACKAGES=(libvulkan1 mesa-vulkan-drivers)
WINDOW_PACKAGES=(libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)

# On Debian and its kin it installs what is missing, and says so. Elsewhere it names what to install.
need_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        if [ "$(uname)" = Linux ]; then
            echo "If this fails, install your system's equivalents of these Debian packages: $*" >&2
        fi
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package:$(dpkg --print-architecture)" 2>/dev/null)" != installed ] &&
            [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
            missing+=("$package")
        fi
    done
    [ ${#missing[@]} -eq 0 ] && return
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing system packages: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_rust() {
    command -v cargo >/dev/null || PATH="$HOME/.cargo/bin:$PATH"
    if ! command -v cargo >/dev/null; then
        echo "Quillon needs Rust 1.95 or later. Install it with rustup, and run this again." >&2
        exit 1
    fi
}

# rustup supplies each target's standard library. To use one from elsewhere, put `--sysroot=FOLDER`
# in CARGO_TARGET_<TARGET>_RUSTFLAGS.
need_target() {
    local flags
    flags=CARGO_TARGET_$(tr 'a-z-' 'A-Z_' <<<"$1")_RUSTFLAGS
    # shellcheck disable=SC2086 # The variable holds several flags.
    [ -d "$(rustc --print target-libdir --target "$1" ${!flags:-})" ] || rustup target add "$1"
}

# Usage: build_folder PROFILE [TARGET]
build_folder() {
    local folder=$1
    [ "$folder" != dev ] || folder=debug
    echo "${CARGO_TARGET_DIR:-target}${2:+/$2}/$folder"
}
