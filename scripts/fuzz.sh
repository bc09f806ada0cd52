#!/usr/bin/env bash
# Fuzzes each target in turn for the time given, such as 10m.
set -euo pipefail
cd "$(dirname "$0")/.."
git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=': ' read -r file _ target; do
  go test "./$(dirname "$file")" -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 200x
done
