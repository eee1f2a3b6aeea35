# Tables 3 to 6 of "Chasing the Tail" (Kumar, Rumshisky and Gupta 2022). The paper fine-tunes
# BERT-base on traffic from search volumes; this trains `tiny` on traffic from word frequencies.
name: tail-snips
dataset: snips-esv
enrich-from: snips
methods: [aggregate, per-segment, multihead, dmg, dmg++, ot, combined]
set: {new-values: [0]}
seeds: [1, 2, 3, 4, 5]
