# Table 7 of "Chasing the Tail" (Kumar, Rumshisky and Gupta 2022). The paper tunes a whole
# ResNet-18; this trains a small network on its frozen features. docs/results/tail.md says how to
# make the data set.
name: pacs
dataset: pacs
encoder: vectors
domains: domain
hold-outs: [art_painting, cartoon, photo, sketch]
methods: [aggregate, multihead, dmg, ot]
seeds: [1, 2, 3]
