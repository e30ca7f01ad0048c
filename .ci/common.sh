# Sourced by each script here. Leaves it in the project's root, with a scratch folder outside it.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
tools=${XDG_CACHE_HOME:-$HOME/.cache}/dualjit-ci # What `run` installs from conda-forge.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() { printf '\n== %s\n' "$*"; }

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs a command, and requires its output to match a pattern.
expect() {
  local pattern=$1 output
  shift
  output=$("$@")
  echo "$output"
  [[ $output =~ $pattern ]] || fail "expected output that matches $pattern"
}

quiet_mvn() { mvn -B -q "$@"; }

# The text of the first element with this name in pom.xml.
pom_value() { sed -n "/<$1>/{s|.*<$1>\(.*\)</$1>.*|\1|p;q}" "$root/pom.xml"; }

# Copies what a clone would hold, with uncommitted work, into a new folder.
fresh_copy() {
  mkdir -p "$1"
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --files-from - --ignore-failed-read -cf - | tar -C "$1" -xf -
}

# Prints the default JDK's home, and then that of a JDK 25 if there is one.
jdk_homes() {
  local default name home candidates=()
  default=$(readlink -f "${JAVA_HOME:-$(dirname "$(readlink -f "$(command -v javac)")")/..}")
  echo "$default"
  for name in $(compgen -e); do
    if [[ $name =~ ^(JAVA|JDK).*HOME ]]; then candidates+=("${!name}"); fi
  done
  for home in "${candidates[@]}" /usr/lib/jvm/*; do
    if [[ -x $home/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      if [[ $(readlink -f "$home") != "$default" ]]; then echo "$home"; fi
      return
    fi
  done
  echo "SKIPPED on JDK 25: none in a JAVA*HOME or JDK*HOME variable, or in /usr/lib/jvm" >&2
}
