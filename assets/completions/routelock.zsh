#compdef routelock
_routelock() {
  local -a found
  found=(${(f)"$(routelock completion zsh -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  found=("${(@)found/$'\t'/:}")
  _describe routelock found || _files
}
compdef _routelock routelock
