min: 0.80                    # overall
max-drop: noise
labels:
  "*": {max-drop: noise}     # each label with no limit of its own
  cancel_order: {min: 0.90}
slices:
  short:
    where: {max-words: 3}
    max-drop: 5%
