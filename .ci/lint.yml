# Linters, in an environment of their own so that clang does not become the compiler.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clangxx=22
  - python=3.11
  - ruff=0.16
  - mypy=2
  - shellcheck=0.11
