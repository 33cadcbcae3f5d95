#!/usr/bin/env bash
# Installs the built package outside the checkout, then trains the sample and serves the page with it.
set -euo pipefail
cd "$(dirname "$0")/.."
work="$(mktemp -d)"
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT

npm pack --silent --ignore-scripts --pack-destination "$work"
cd "$work"
npm install --global --prefix "$work" --prefer-offline --no-audit --no-fund ./tagsmith-*.tgz

sample=lib/node_modules/tagsmith/dist/page/samples/english.jsonl
bin/tagsmith train ner --model scratch --train "$sample" --max-steps 3 --out model
test -s model/model.safetensors

mkfifo address
bin/tagsmith app --port 0 >address &
read -r page <address
node -e 'fetch(process.argv[1]).then(({ ok }) => process.exit(ok ? 0 : 1))' "$page"
echo 'The installed package trains, and serves the page.'
