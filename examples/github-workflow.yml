# Checks the rule files of a repository. Copy it to .github/workflows/rules.yml.
#
# houserule is built from source. Say where that is under env below, and not in the repository's variables, which a
# pull request from a fork does not get. If the source is private, put a token that can read it in the secret
# HOUSERULE_TOKEN.
name: rules

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  RULES: rules
  # The owner/name of a repository that holds houserule's source, and the commit or tag to build.
  HOUSERULE_REPOSITORY: ""
  HOUSERULE_REF: ""

jobs:
  rules:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - name: Require the source of houserule
        if: env.HOUSERULE_REPOSITORY == ''
        run: |
          echo "::error::In this workflow, set HOUSERULE_REPOSITORY to the owner/name of houserule's source"
          exit 1

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      # houserule skips hidden folders, so its own rule files are never taken for yours.
      - uses: actions/checkout@v5
        with:
          repository: ${{ env.HOUSERULE_REPOSITORY }}
          ref: ${{ env.HOUSERULE_REF }}
          token: ${{ secrets.HOUSERULE_TOKEN || github.token }}
          path: .houserule-source
          persist-credentials: false

      - uses: actions/setup-go@v6
        with:
          go-version-file: .houserule-source/go.mod
          cache-dependency-path: .houserule-source/go.sum

      - name: Build houserule
        working-directory: .houserule-source
        run: |
          go build -o "$RUNNER_TEMP/bin/houserule" ./cmd/houserule
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

      - name: Check
        run: houserule check --strict --github "$RULES"

      - name: Test
        run: houserule test --github --min-cover 100 --explore 500 "$RULES"

      - name: Check the layout
        run: houserule fmt --diff "$RULES"
