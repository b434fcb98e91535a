# goreleaser release --snapshot --clean   builds the archives into dist/ and publishes nothing.
version: 2
project_name: mill

builds:
  - main: ./cmd/server
    binary: mill
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files: [LICENSE, README*, deploy/*, docs/*]

checksum:
  name_template: checksums.txt

release:
  draft: true
