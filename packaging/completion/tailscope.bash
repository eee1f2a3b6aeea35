# shellcheck shell=bash
_tailscope() {
    mapfile -t COMPREPLY < <(tailscope completion words -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _tailscope tailscope
