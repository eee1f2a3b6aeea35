# The implementations that `./run reference` checks Tailscope's results and speed against.
name: tailscope-reference
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - pytorch=2.14.1=cpu_mkl*
  - transformers=5.9
  - tokenizers=0.22
  - safetensors=0.7
  - scikit-learn=1
  - pandas
  - pyarrow
  - pillow
