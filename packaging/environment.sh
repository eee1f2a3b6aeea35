# shellcheck shell=bash
# Creates the conda-forge environments that `./run` builds in. They live outside the checkout,
# named by the hash of their file, so that every clone shares them and a changed pin gets a new one.

cache=${TAILSCOPE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tailscope}

micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0
micromamba_url=${TAILSCOPE_MICROMAMBA_URL:-$micromamba_release/micromamba-linux-64}
micromamba_sha256=${TAILSCOPE_MICROMAMBA_SHA256:-366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3}

say() { echo "==> $*" >&2; }

fail() {
    echo "error: $*" >&2
    exit 2
}

download() {
    if command -v curl >/dev/null; then
        curl --fail --location --silent --show-error --retry 3 --output "$2" "$1"
    elif command -v wget >/dev/null; then
        wget --quiet --output-document "$2" "$1"
    else
        fail "Neither curl nor wget is installed. Install one of them, or micromamba."
    fi
}

install_micromamba() {
    local target=$1 partial=$1.$$.partial found
    say "Found no micromamba, mamba or conda; downloading $micromamba_url"
    mkdir -p "$(dirname "$target")"
    if ! download "$micromamba_url" "$partial"; then
        rm -f "$partial"
        fail "Could not download micromamba. Check the network, or put micromamba on the PATH."
    fi
    found=$(sha256sum "$partial" | cut -d ' ' -f 1)
    if [[ $found != "$micromamba_sha256" ]]; then
        rm -f "$partial"
        fail "The download has SHA-256 $found, not $micromamba_sha256, and was deleted." \
            "Try again, or put micromamba on the PATH."
    fi
    chmod +x "$partial"
    mv "$partial" "$target"
}

# Prints the path of a program that can create environments.
find_installer() {
    local name
    for name in micromamba mamba conda; do
        type -P "$name" && return
    done
    [[ -x $cache/bin/micromamba ]] || install_micromamba "$cache/bin/micromamba"
    echo "$cache/bin/micromamba"
}

# ensure_environment FILE SIZE: prints the environment's folder, creating it first if need be.
ensure_environment() {
    local file=$1 size=$2 prefix installer
    prefix=$cache/envs/$(basename "$file" .yml)-$(sha256sum "$file" | cut -c 1-12)
    if [[ ! -e $prefix/.complete ]]; then
        [[ $(uname -sm) == "Linux x86_64" ]] ||
            fail "The pinned packages are for Linux on x86-64; this machine is $(uname -sm)."
        mkdir -p "$cache/envs" || fail "Cannot write to $cache. Set TAILSCOPE_CACHE to a folder."
        exec 9>"$prefix.lock"
        flock 9
    fi
    # Asked again, since another ./run may have made it while this one waited for the lock.
    if [[ ! -e $prefix/.complete ]]; then
        installer=$(find_installer) || exit
        say "Creating the environment in $prefix (once; $size)"
        rm -rf "$prefix"
        MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$cache/mamba} CONDA_ALWAYS_YES=true \
            MAMBA_ALWAYS_YES=true "$installer" env create --prefix "$prefix" --file "$file" >&2 ||
            fail "$installer could not create the environment; its reason is above."
        touch "$prefix/.complete"
    fi
    echo "$prefix"
}
