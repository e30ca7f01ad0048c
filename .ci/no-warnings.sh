#!/usr/bin/env bash
# Fails if the log of a build, which is the argument, holds a warning or a stack trace.
log=$(realpath "$1")
source "$(dirname "$0")/common.sh"

step "The build printed no warning and no stack trace"
grep -q 'BUILD SUCCESS' "$log" || fail "$log is not the log of a passing build"
# This banner is true, and only Hipparchus and Commons Math can end it, by naming their modules.
unnamed='(hipparchus-[a-z]+|commons-math3)-[0-9.]+\.jar(, )?'
banner="^\[WARNING\] (\*+$|\* Required filename-based automodules detected: \[($unnamed)+\])"
if grep -Ev "$banner" "$log" | grep -E 'WARNING|SEVERE|SLF4J|[Ww]arning:|\[ERROR\]|^\s+at \S+\('; then
  fail "the build printed the lines just above"
fi
