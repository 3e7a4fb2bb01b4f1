# Installed by ./run only on a machine that has no Vulkan driver.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mesa-lavapipe=26
