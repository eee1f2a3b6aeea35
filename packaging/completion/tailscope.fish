function __tailscope_words
    set -l last (commandline -ct)
    tailscope completion words -- (commandline -opc)[2..] "$last" 2>/dev/null
end
complete -c tailscope -a '(__tailscope_words)'
