# Copy to .github/workflows/, and replace OWNER and VERSION with where you get sparkaudit.
name: Spark parity

on:
  pull_request:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write # only for the last step
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 2 # only for "base: HEAD^1"
      - uses: OWNER/sparkaudit@VERSION
        id: gate
        with:
          sarif-file: ${{ runner.temp }}/sparkaudit.sarif
          # Without a baseline file, compare with the branch that the pull request merges into:
          # base: HEAD^1
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && contains(fromJSON('["0", "1"]'), steps.gate.outputs.exit-code) }}
        with:
          sarif_file: ${{ runner.temp }}/sparkaudit.sarif
          category: sparkaudit
