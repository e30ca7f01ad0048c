#!/usr/bin/env bash
# Installs the library as a new user would, into an empty Maven repository, and takes a gradient.
# The clone holds only what is committed.
source "$(dirname "$0")/common.sh"
version=$(pom_value version)
repository=$scratch/repository
export MAVEN_OPTS="${MAVEN_OPTS:-} -Dmaven.repo.local=$repository"

differentiate_in_new_project() {
  local project
  project=$(mktemp -d -p "$scratch")
  cp "$root/.ci/consumer/pom.xml" "$project"
  (cd "$project" && quiet_mvn "-Ddualjit.version=$version" compile)
  expect '^14\.0 \[4\.0, 12\.0\]$' java -cp "$project/target/dependency/*" "$root/.ci/code/use/Main.java"
}

cd "$scratch"

step "From the built jar"
cp "$root/target/dualjit-$version.jar" .
quiet_mvn org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file "-Dfile=dualjit-$version.jar"
differentiate_in_new_project
rm -r "$repository/io/github/dualjit"

step "From a git URL"
git -c advice.detachedHead=false clone -q --depth 1 "file://$root" clone
(cd clone && quiet_mvn -Dquick -Dmaven.test.skip install)
differentiate_in_new_project
expect "${version//./\\.}$" clone/dualjit --version
expect '"gradient": \[6\.0\]' clone/dualjit eval 'x^2' --at x=3 --json
