# Peers that only the benchmarks need. They find this Python in HANDSCOPE_BENCH_PYTHON.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pyarrow-core
