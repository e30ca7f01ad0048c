#!/usr/bin/env bash
# Checks the licences in the jars that `mvn verify` left in target.
source "$(dirname "$0")/common.sh"
name=target/dualjit-$(pom_value version)
cli=target/dualjit-cli.jar

step "Each jar has the licence"
for jar in "$name.jar" "$name-sources.jar" "$name-javadoc.jar" "$cli"; do
  # The command line's has other licences after it.
  [[ $(unzip -p "$jar" META-INF/LICENSE) == "$(<LICENSE)"* ]] || fail "$jar lacks the licence"
done

step "The command line's jar names each project that it bundles, and has their texts"
unzip -p "$cli" META-INF/THIRD-PARTY.txt | sed -nE 's/^([a-z.]+)  .*/^\1\//p' >"$scratch/named"
if unzip -Z1 "$cli" '*.class' | grep -v -e '^io/github/dualjit/' -f "$scratch/named"; then
  fail "src/main/shade/THIRD-PARTY.txt does not name the project of the classes just above"
fi
unzip -p "$cli" 'META-INF/LICENSE*' 'META-INF/NOTICE*' META-INF/THIRD-PARTY.txt >"$scratch/texts"
for text in 'MIT License' 'Apache Commons Numbers' 'Hipparchus project' 'INRIA, France Telecom'; do
  grep -qF "$text" "$scratch/texts" || fail "$cli lacks the licence or notice with '$text'"
done
