#!/usr/bin/env bash
# Runs the command-line jar with nothing beside it, and the launcher where nothing is built yet.
source "$(dirname "$0")/common.sh"

rosenbrock='(1 - x)^2 + 100*(y - x^2)^2'
value_and_gradient='24\.(2|19999).*-215\.(6|59999).*-(88|87\.9999)'
cp target/dualjit-cli.jar "$scratch"
cd "$scratch"
printf 'x,y\n0,1\n1,3\n2,4\n' >line.csv
printf '{"sd": 3}' >noise.json
likelihood='var a; param x[n], y[n], sd; sum(i = 0..n-1, ((y[i] - a*x[i])/sd)^2)/2'

for home in $(jdk_homes); do
  step "$home: the command-line jar alone"
  alone=("$home/bin/java" -jar dualjit-cli.jar)
  expect "$value_and_gradient" "${alone[@]}" eval "$rosenbrock" --at x=-1.2,y=1 --json
  expect '"x": ?(1\.0|0\.99999|1[,}])' "${alone[@]}" minimize "$rosenbrock" --start x=-1.2,y=1 --json
  expect '"a": ?1\.(5|49999)' "${alone[@]}" fit line.csv 'y = a*x + b' --start a=1,b=1 --json
  # The slope is 11/5, and its standard error 3/sqrt(5).
  expect '"a": ?2\.(2|19999).*"standardErrors": ?\{"a": ?1\.34164' "${alone[@]}" minimize "$likelihood" \
    --data line.csv --data noise.json --start a=0 --errors --json
done

step "./dualjit builds itself in a fresh copy, from another folder"
fresh_copy "$scratch/a fresh copy"
expect "$value_and_gradient" "a fresh copy/dualjit" eval "$rosenbrock" --at x=-1.2,y=1
