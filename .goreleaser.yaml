# goreleaser release --snapshot --clean builds every archive into dist/.
version: 2
project_name: houserule

before:
  hooks:
    - bash .ci/licences

builds:
  - main: ./cmd/houserule
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/houserule-dev/houserule/cmd/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # Unpacking must not scatter a README and two folders among someone's own files.
    wrap_in_directory: true
    files:
      - LICENSE
      - CREDITS.md
      - CHANGELOG.md
      - README.md
      - docs
      - examples
      - rulesets
      - src: .ci/gathered/licences
        dst: licences

checksum:
  name_template: checksums.txt

# The project has no home to publish to.
release:
  disable: true
