# The cross-compiler, and what the libraries' own builds run.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_win-64=15
  - nasm=2
  - python=3.11
  - jinja2=3
  - pyparsing=3
