# Three methods of "Chasing the Tail" on a pretrained encoder. Leave out `precision` on a processor
# with no bf16.
name: tail-snips-minilm
dataset: snips-esv
enrich-from: snips
encoder: sentence-transformers/all-MiniLM-L6-v2
precision: bf16
epochs: 2
methods: [aggregate, dmg++, ot]
set: {new-values: [0]}
seeds: [1, 2, 3]
