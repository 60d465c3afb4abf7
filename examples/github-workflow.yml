# Checks the rule files of a repository. Copy it to .github/workflows/rules.yml.
#
# houserule is built from source. Set the repository variable HOUSERULE_REPOSITORY to the owner/name of a repository
# that holds that source, and HOUSERULE_REF to the commit or tag to build. If that repository is private, put a
# token that can read it in the secret HOUSERULE_TOKEN.
name: rules

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  RULES: rules

jobs:
  rules:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - name: Require the source of houserule
        if: vars.HOUSERULE_REPOSITORY == ''
        run: |
          echo "::error::Set the repository variable HOUSERULE_REPOSITORY to the owner/name of houserule's source"
          exit 1

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      # houserule skips hidden folders, so its own rule files are never taken for yours.
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.HOUSERULE_REPOSITORY }}
          ref: ${{ vars.HOUSERULE_REF }}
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
