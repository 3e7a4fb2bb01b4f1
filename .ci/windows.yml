# Compiles our sources for Windows. No Windows libraries are at hand, so nothing links or runs.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_win-64=15
