name: Windows
on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  zip:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      XDG_CACHE_HOME: /cache
      CCACHE_DIR: /cache/handscope/ccache
      CONDA_PKGS_DIRS: /cache/handscope/packages
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git bzip2 xz-utils zstd
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /cache/handscope
          key: windows-${{ hashFiles('.setup/windows/**', 'environment.yml') }}-${{ github.run_id }}
          restore-keys: windows-${{ hashFiles('.setup/windows/**', 'environment.yml') }}
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Build the zip, and test it under Wine
        run: tests/run --windows
      - uses: actions/upload-artifact@v4
        with:
          name: handscope-windows-x64
          path: build/windows/handscope-*-windows-x64.zip
          compression-level: 0

  release:
    if: github.ref_type == 'tag'
    needs: zip
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: handscope-windows-x64
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md in the zip."
        env:
          GH_TOKEN: ${{ github.token }}
