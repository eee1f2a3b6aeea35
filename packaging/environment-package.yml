# What `./run package` builds the conda packages with.
name: tailscope-package
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build=0.63
