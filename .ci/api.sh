#!/usr/bin/env bash
# Checks that programs written for the release in .ci/released still compile and link.
# The optional argument is a jar that stands in for the one in target.
source "$(dirname "$0")/common.sh"
released=$(echo .ci/released/*.jar)
current=${1:-target/dualjit-$(pom_value version).jar}

exports() { jar --describe-module --file "$1" | sed -n 's/^exports //p' | sort; }

class_path() {
  quiet_mvn -f "$1" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath \
    -DincludeScope=compile "-Dmdep.outputFile=$scratch/path" >&2
  cat "$scratch/path"
}
japicmp=$(class_path .ci/japicmp/pom.xml)
libraries=$(class_path pom.xml)

# A type in a package-private interface is marked public, though no user can name it.
unreachable=$(unzip -Z1 "$released" | sed -n 's/\.class$//p' | grep / | xargs javap -cp "$released" |
  sed -nE 's/^interface ([A-Za-z0-9.]+).*/\1/p' | paste -sd ';')

compare() {
  java -cp "$japicmp" japicmp.JApiCmp --old "$1" --new "$2" \
    --old-classpath "$1:$libraries" --new-classpath "$2:$libraries" \
    --include "$(exports "$released" | paste -sd ';')" --include-exclusively \
    --exclude "$unreachable" -a protected \
    --only-incompatible --error-on-binary-incompatibility --error-on-source-incompatibility
}

step "Each package that $released exports is still exported"
if comm -23 <(exports "$released") <(exports "$current") | grep .; then
  fail "the packages just above are not exported"
fi

step "Those packages are compatible with it, in source and in binary"
compare "$released" "$current" || fail "the exported API breaks programs written for $released"

step "The comparison notices a method that is gone"
mkdir "$scratch/broken"
unzip -q "$current" -d "$scratch/broken"
# A name of the same length leaves the class file valid.
LC_ALL=C sed -i 's/sparseJacobian/sparseJacobiaX/' "$scratch/broken/io/github/dualjit/Jit.class"
jar --create --file "$scratch/broken.jar" -C "$scratch/broken" io
if compare "$released" "$scratch/broken.jar" >"$scratch/report" 2>&1; then
  fail "a jar without Jit.sparseJacobian passed"
fi
grep 'REMOVED METHOD.*sparseJacobian' "$scratch/report" || fail "$(<"$scratch/report")"
