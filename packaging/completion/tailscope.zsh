#compdef tailscope
_tailscope() {
    local -a found
    found=(${(f)"$(tailscope completion words -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    compadd -a found || _files
}
if [[ $funcstack[1] == _tailscope ]]; then _tailscope; else compdef _tailscope tailscope; fi
