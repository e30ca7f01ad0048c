#!/usr/bin/env bash
# Checks the jars that `mvn verify` left in target against a second build, made elsewhere.
source "$(dirname "$0")/common.sh"
name=dualjit-$(pom_value version)

step "The sources jar is complete, and the Javadoc covers exactly the exported packages"
diff <(cd src/main/java && find . -name '*.java' | cut -c3- | sort) \
  <(jar -tf "target/$name-sources.jar" | grep '\.java$' | sort) ||
  fail "the sources jar differs from src/main/java"
diff <(sed -n 's/^ *exports \([a-z.]*\);/\1/p' src/main/java/module-info.java | sort) \
  <(jar -tf "target/$name-javadoc.jar" |
    sed -n 's|^io\.github\.dualjit/\(.*\)/package-summary\.html$|\1|p' | tr / . | sort) ||
  fail "the documented packages are not the exported ones"

step "A second build, in another folder and time zone, gives the same jars"
fresh_copy "$scratch/second"
(cd "$scratch/second" && TZ=Asia/Kathmandu quiet_mvn -Dmaven.test.skip package)
for jar in "$name.jar" "$name-sources.jar" "$name-javadoc.jar" dualjit-cli.jar; do
  cmp "target/$jar" "$scratch/second/target/$jar" || fail "$jar differs between two builds"
  sha256sum "target/$jar"
done
