# The peer that `tests/bench/speed.sh` times prediction against.
name: tailscope-onnx
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - onnxruntime=1.*=*cpu
  - onnx
  - huggingface_hub
  - safetensors
  - tokenizers
