name: Windows
on:
  push:
    branches: [main]
  workflow_dispatch:

jobs:
  zip:
    runs-on: windows-latest
    env:
      VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}\.deps\vcpkg-cache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: .deps/vcpkg-cache
          key: vcpkg-${{ hashFiles('vcpkg.json') }}-${{ github.run_id }}
          restore-keys: vcpkg-${{ hashFiles('vcpkg.json') }}
      # The font is built into the program, so the zip needs one that may be passed on.
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: font
          create-args: -c conda-forge font-ttf-ubuntu
          init-shell: none
      - name: Build
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          New-Item -ItemType Directory -Force $env:VCPKG_DEFAULT_BINARY_CACHE
          $env:VCPKG_ROOT = $env:VCPKG_INSTALLATION_ROOT
          & "$env:VCPKG_ROOT\vcpkg" x-update-baseline --add-initial-baseline
          $font = Get-ChildItem $env:MAMBA_ROOT_PREFIX -Recurse -Filter Ubuntu-R.ttf | Select-Object -First 1
          cmake --preset windows "-DHANDSCOPE_FONT:FILEPATH=$($font.FullName)"
          cmake --build --preset windows
          cmake --install build/windows --config Release --component Runtime --prefix build/Handscope
          build/Handscope/handscope.exe rig assets/hand_right.glb
      - uses: actions/upload-artifact@v4
        with:
          name: Handscope-windows-x64
          path: build/Handscope
