#!/usr/bin/env bash
# Checks for macOS every package that needs no C compiler for it, which is where the system calls are.
set -euo pipefail
cd "$(dirname "$0")/.."
go list -f '{{.ImportPath}} {{join .Imports " "}} {{join .Deps " "}}' ./... | awk '!/go-tree-sitter/ && /^sparkaudit\/internal\// { print $1 }' |
  GOOS=darwin GOARCH=arm64 xargs go build
