name: sparkaudit gate
description: Fail a pull request that makes an engine's parity with Apache Spark worse.

inputs:
  impl:
    description: The engine's directory in the workspace.
    default: .
  base:
    description: A git commit to compare with, instead of the baseline file's entries.
    default: ""
  baseline:
    description: The baseline file, if it is not sparkaudit-baseline.yaml in the engine's root.
    default: ""
  sarif-file:
    description: Also write the result to this file as SARIF.
    default: ""

outputs:
  exit-code:
    description: 0 passed, 1 failed, 2 bad usage or input, 3 incomplete.
    value: ${{ steps.gate.outputs.exit-code }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build sparkaudit
      shell: bash
      env:
        GOWORK: "off" # A go.work in the audited tree must not steer the build.
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/sparkaudit" ./cmd/sparkaudit
    - name: Run the gate
      id: gate
      shell: bash
      env:
        IMPL: ${{ inputs.impl }}
        BASE: ${{ inputs.base }}
        BASELINE: ${{ inputs.baseline }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        gate=("$RUNNER_TEMP/sparkaudit" gate --offline "--impl=$IMPL")
        [ -z "$BASE" ] || gate+=("--base=$BASE")
        [ -z "$BASELINE" ] || gate+=("--baseline=$BASELINE")
        code=0
        "${gate[@]}" --format github || code=$?
        echo "exit-code=$code" >>"$GITHUB_OUTPUT"
        # The other formats end with the same code and the same messages. GitHub drops a summary of over 1 MiB.
        "${gate[@]}" --format markdown 2>/dev/null | head -c 1000000 >>"$GITHUB_STEP_SUMMARY" || true
        if [ -n "$SARIF_FILE" ]; then
          # The pull request may have left a link or a forged result there.
          rm -f -- "$SARIF_FILE"
          "${gate[@]}" --format sarif "--output=$SARIF_FILE" 2>/dev/null || true
        fi
        exit "$code"
