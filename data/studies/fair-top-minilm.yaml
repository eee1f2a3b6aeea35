# The winners of fair-top-minilm-tuning.yaml, over three seeds. The last is the plain model on new
# values. Leave out `precision` on a processor with no bf16.
name: fair-top-minilm
dataset: top-esv
enrich-from: top
encoder: sentence-transformers/all-MiniLM-L6-v2
precision: bf16
epochs: 2
learning-rate: 0.0003
seeds: [1, 2, 3]
cases:
  - {new-values: 0}
  - {method: dmg++, new-values: 0, overlap-weight: 0.01}
  - {method: ot, new-values: 0}
  - {word-mix: 0.5}
