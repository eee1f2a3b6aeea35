# As fair-top-tuning.yaml, on MiniLM. fair-top-minilm.yaml has the winners. Leave out `precision` on
# a processor with no bf16.
name: fair-top-minilm-tuning
dataset: top-esv
enrich-from: top
encoder: sentence-transformers/all-MiniLM-L6-v2
precision: bf16
epochs: 2
learning-rate: 0.0004
choose-by-dev: [learning-rate, overlap-weight, transport-weight, word-mix]
cases:
  - {learning-rate: 0.0002}
  - {learning-rate: 0.0004}
  - {learning-rate: 0.0008}
  - {method: dmg++, overlap-weight: 0.01}
  - {method: dmg++}
  - {method: dmg++, overlap-weight: 1}
  - {method: ot, transport-weight: 0.01}
  - {method: ot}
  - {method: ot, transport-weight: 1}
  - {new-values: 0.3, word-mix: 0.2}
  - {new-values: 0.3}
  - {new-values: 0.3, word-mix: 0.8}
