#!/usr/bin/env bash
# Reads Java methods with the installed artifact, wherever their class files can come from.
source "$(dirname "$0")/common.sh"
code=$root/.ci/code
lib=$scratch/target/dependency
springs='14.0 [4.0, 12.0]'

# Runs a command, and requires its output to hold a text. jshell's status says nothing of its snippets.
expect_text() {
  local text=$1 output
  shift
  output=$("$@" 2>&1 </dev/null) || true
  echo "$output"
  [[ $output == *"$text"* ]] || fail "expected output with: $text"
}

# Compiles the program as a module with these further directives, into a folder of that name.
module() {
  mkdir -p "$1"
  echo "module use { requires io.github.dualjit; $2 }" >"$1/module-info.java"
  "$home/bin/javac" -d "$1" -p "$lib" "$1/module-info.java" "$code/use/Main.java"
}

step "The installed jar and what it needs"
cp .ci/consumer/pom.xml "$scratch"
cd "$scratch"
quiet_mvn "-Ddualjit.version=$(pom_value version)" compile
jars=$(printf '%s:' "$lib"/*.jar)
jars=${jars%:}

for home in $(jdk_homes); do
  java=$home/bin/java
  module open 'opens use to io.github.dualjit;'
  module closed ''

  step "$home: a method on the class path"
  expect_text "$springs" "$java" -cp "closed:$jars" use.Main

  step "$home: on the module path, in a package that is open and in one that is not"
  expect_text "$springs" "$java" -p "open:$lib" -m use/use.Main
  expect_text "CodeException: the package of use.Main is not open to DualJIT; add 'opens use to io.github.dualjit;'" \
    "$java" -p "closed:$lib" -m use/use.Main

  step "$home: in a source file that is run directly"
  expect_text "$springs" "$java" -cp "$jars" "$code/use/Main.java"

  step "$home: in jshell"
  expect_text "$springs" "$home/bin/jshell" "-J-Djava.util.prefs.userRoot=$scratch" \
    --class-path "$jars" "$code/springs.jsh"

  if grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
    step "$home: a pattern switch, with a guard that depends on x"
    cp "$code/Patterns.java25" Patterns.java # Its suffix hides it from the formatter, on JDK 17.
    expect_text '15.0 [11.0, 3.0]' "$java" -cp "$jars" Patterns.java
  fi
done
