#!/usr/bin/env bash
# Installs the last commit from its git URL, and each package from the channel that this leaves.
# Every environment must then train a model.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=packaging/environment.sh
source "$root/packaging/environment.sh"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset TAILSCOPE_WORKSPACE

"$root/run" install cloned "file://$root"
for package in tailscope-cli tailscope; do
    MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$cache/mamba} "$(find_installer)" create --yes --quiet \
        --prefix "$folder/$package" --override-channels --channel "file://$root/build/packages" \
        --channel conda-forge "$package"
done
[[ ! -e tailscope-cli/lib/libQt6Core.so.6 ]] || fail "The command line's package brought in Qt."

for prefix in cloned tailscope-cli tailscope; do
    "$prefix/bin/tailscope" -w "$prefix.tailscope" fetch sample >/dev/null
    "$prefix/bin/tailscope" -w "$prefix.tailscope" train sample
done
for prefix in cloned tailscope; do
    ls "$prefix"/share/{applications/tailscope.desktop,mime/packages/tailscope.xml} \
        "$prefix/share/icons/hicolor/scalable/apps/tailscope.svg" >/dev/null
    status=0
    QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=$folder \
        timeout 5 "$prefix/bin/tailscope-gui" "$prefix.tailscope" || status=$?
    [[ $status == 124 ]] || fail "The window did not stay open."
done
echo "The packages work."
