# As fair-top-tuning.yaml, on MiniLM and with two values each. fair-top-minilm.yaml has the winners.
# Leave out `precision` on a processor with no bf16.
name: fair-top-minilm-tuning
dataset: top-esv
enrich-from: top
encoder: sentence-transformers/all-MiniLM-L6-v2
precision: bf16
epochs: 2
learning-rate: 0.0003
choose-by-dev: [learning-rate, overlap-weight, transport-weight, word-mix]
cases:
  - {new-values: 0}
  - {new-values: 0, learning-rate: 0.0006}
  - {method: dmg++, new-values: 0}
  - {method: dmg++, new-values: 0, overlap-weight: 0.01}
  - {method: ot, new-values: 0}
  - {method: ot, new-values: 0, transport-weight: 0.01}
  - {word-mix: 0}
  - {word-mix: 0.5}
