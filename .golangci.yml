version: "2"

linters:
  default: standard
  enable:
    - containedctx
    - copyloopvar
    - errchkjson
    - errorlint
    - exhaustive
    - gochecksumtype
    - gocritic
    - gocyclo
    - gosec
    - intrange
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    exhaustive:
      check: [switch]
      default-signifies-exhaustive: true
    gochecksumtype:
      default-signifies-exhaustive: true
    gocritic:
      enabled-checks:
        - initClause
    gocyclo:
      min-complexity: 30
    gosec:
      excludes:
        - G204 # the tests run this program
        - G304 # reading the files that a user names is the job
        - G703 # and so is writing them
    modernize:
      disable:
        - stringsbuilder # a few words joined for a reply read better with +=
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # These are one flat switch with a case for each operation or fact.
      - linters: [gocyclo]
        path: runtime/(events|internal/engine/compile|internal/render/facts)\.go
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/houserule-dev/houserule

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
