function __routelock_complete
    set -l current (commandline --current-token --cut-at-cursor)
    set -l found (routelock completion fish -- (commandline --current-process --tokenize --cut-at-cursor)[2..] "$current" 2>/dev/null)
    string join \n -- $found
    set -q found[1]; or __fish_complete_path "$current"
end
complete --command routelock --no-files --arguments '(__routelock_complete)'
