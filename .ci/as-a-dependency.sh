#!/usr/bin/env bash
# Uses the installed artifact from a new Maven project outside the checkout.
# The optional argument is a page whose first Java example stands in for the README's.
source "$(dirname "$0")/common.sh"
page=${1:-README.md}
project=$scratch/consumer
lib=$project/target/dependency

step "A new project builds the first example of $page"
example=$(awk '/^```java/ { inside = 1; next } inside && /^```/ { exit } inside' "$page")
[[ -n $example ]] || fail "$page has no Java example"
cp -r .ci/consumer "$project"
cat >"$project/src/main/java/consumer/Readme.java" <<JAVA
package consumer;
$(sed -n '/^import /p' <<<"$example")
final class Readme {
  public static void main(String[] args) throws Exception {
$(sed '/^import /d' <<<"$example")
  }
}
JAVA
(cd "$project" && quiet_mvn "-Ddualjit.version=$(pom_value version)" compile)

step "It pulls in only ASM and Commons Numbers"
ls "$lib"
if ls "$lib" | grep -Ev '^(dualjit|asm|commons-numbers-[a-z]+)\.jar$'; then
  fail "users would download the jars just above"
fi

fetch() {
  (cd "$project" && quiet_mvn "-Ddualjit.version=$(pom_value version)" \
    dependency:copy "-Dartifact=$1" "-DoutputDirectory=$scratch/solvers")
}
for part in core optim ode; do
  fetch "org.hipparchus:hipparchus-$part:$(pom_value hipparchus.version)"
done
fetch org.apache.commons:commons-math3:3.6.1

# Compiles and runs a module in .ci/adapters, with only the named solver jars beside the library.
adapter() {
  local home=$1 name=$2 classes solvers='' jar
  shift 2
  for jar in "$@"; do solvers+=:$(echo "$scratch/solvers/$jar"*.jar); done
  classes=$(mktemp -d -p "$scratch")
  "$home/bin/javac" -d "$classes" -p "$lib$solvers" \
    ".ci/adapters/$name/module-info.java" ".ci/adapters/$name/use/Main.java"
  "$home/bin/java" -p "$classes:$lib$solvers" -m "$name/use.Main"
  "$home/bin/java" -cp "$classes:$lib/*$solvers" use.Main
}

for home in $(jdk_homes); do
  on_class_path=("$home/bin/java" -cp "$project/target/classes:$lib/*")
  on_module_path=("$home/bin/java" -p "$project/target/classes:$lib" -m)

  step "$home: the example, with no solver library, on the class path and the module path"
  "${on_class_path[@]}" consumer.Readme
  "${on_module_path[@]}" consumer/consumer.Readme

  step "$home: a model and a Jit give the same bits in another JVM"
  "${on_class_path[@]}" consumer.Transfer send "$scratch/models.ser" >"$scratch/sent"
  "${on_module_path[@]}" consumer/consumer.Transfer receive "$scratch/models.ser" >"$scratch/received"
  [[ -s $scratch/sent ]] || fail "the sender printed nothing"
  diff "$scratch/sent" "$scratch/received" || fail "the receiver computed other bits"

  step "$home: each adapter, with only the jars that it needs, on both paths"
  adapter "$home" fitting hipparchus-core hipparchus-optim
  adapter "$home" integrating hipparchus-core hipparchus-ode
  adapter "$home" commons commons-math3
done
