#!/usr/bin/env bash
# Runs every example by the command that examples/README.md gives. Each checks its own result.
source "$(dirname "$0")/common.sh"

step "The examples' tests, with the system's Ipopt"
quiet_mvn -f examples/pom.xml test

step "The same with Ipopt 3.14, whose C interface differs"
[[ -f $tools/lib/libipopt.so ]] || fail "no Ipopt in $tools; .ci/run installs it"
LD_LIBRARY_PATH=$tools/lib quiet_mvn -f examples/pom.xml test "-Djna.library.path=$tools/lib"

mains=$(cd examples/src/main/java/io/github/dualjit/examples && grep -rl 'void main(' -- * | sort)
for file in $mains; do
  class=${file%.java}
  step "Example ${class//\//.}"
  quiet_mvn -f examples/pom.xml exec:exec "-Dexample=${class//\//.}"
done

step "Example on Spark"
SPARK_LOCAL_IP=127.0.0.1 quiet_mvn -f examples/spark/pom.xml package exec:exec
