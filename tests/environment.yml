# Added to the build environment by tests/run.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gtest=1.17
  - rapidcheck=2023.4.13
  - benchmark=1.9
  - mesa-lavapipe=26
  - vulkan-validation-layers=1.4.341
