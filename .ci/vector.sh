#!/usr/bin/env bash
# Runs the tests of generated code again with the Vector API, which makes them tests of Backend.VECTOR.
source "$(dirname "$0")/common.sh"

step "Backend.VECTOR"
quiet_mvn -Dquick test "-Dtest.flags=--add-modules jdk.incubator.vector" \
  -Dtest='Loop*Test,StructuredBitsTest,StructuredDefinitionTest,BatchPropertiesTest,SparsePropertiesTest,CodeKernelsTest'
