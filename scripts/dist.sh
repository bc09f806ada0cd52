#!/usr/bin/env bash
# Packs bin/sparkaudit with its completions and licence notices into dist/.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(bin/sparkaudit --version | awk 'NR == 1 { gsub(/[()]/, "", $2); print $2 }')
name=sparkaudit-$version-$(go env GOOS)-$(go env GOARCH)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir -p dist "$stage/$name/completions"
cp bin/sparkaudit LICENSE README.md action.yml "$stage/$name"
cp -R docs "$stage/$name/docs"
for shell in bash zsh fish; do
  bin/sparkaudit completion "$shell" >"$stage/$name/completions/sparkaudit.$shell"
done

notices() {
  printf '\n==== %s ====\n\n' "$1"
  find "$2" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) | sort | grep . |
    while read -r file; do cat "$file"; done
}
{
  cat NOTICE
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/sparkaudit | sort -u |
    while read -r module dir; do notices "$module" "$dir"; done
  # Some distributions keep Go's licence beside its root.
  notices Go "$(go env GOROOT)" || notices Go "$(go env GOROOT)/.."
} >"$stage/$name/NOTICE"

tar -C "$stage" -czf "dist/$name.tar.gz" "$name"
(cd dist && shasum -a 256 -- *.tar.gz >SHA256SUMS)
echo "dist/$name.tar.gz"
