# Programs that drive the end-to-end tests, kept apart from the libraries that Handscope links.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pytest=9
  - numpy=2
  - pillow=12
  - tesseract=5
  - nodejs=22
